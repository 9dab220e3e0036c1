# Sends the allocations of the test `name` through tests/scarcity.h.
function(wrap_allocator name)
  foreach(target tests-${name} tests-${name}-final)
    target_link_options(${target} PRIVATE
      LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
  endforeach()
endfunction()

wrap_allocator(ownership)
