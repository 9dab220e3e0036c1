wrap_allocator(process)
