wrap_allocator(timeouts)
