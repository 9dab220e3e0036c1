wrap_allocator(context)
