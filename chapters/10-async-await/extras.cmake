wrap_allocator(async)
