# A stored answer may include any header of the release that it was written for.
# Those that have since joined another get a forwarding header, which only
# answers see.
set(former_headers "${CMAKE_CURRENT_BINARY_DIR}/former-headers")

function(forward_to heir)
  foreach(name IN LISTS ARGN)
    file(CONFIGURE OUTPUT "${former_headers}/${name}.h" CONTENT
         "/* What was in ${name}.h is now in ${heir}.h. */\n#include \"${heir}.h\"\n")
  endforeach()
endfunction()

forward_to(browser mutations web_events web_rejections web_timeouts)
forward_to(core callback_observer options)
forward_to(files disk)
forward_to(objects objects_spares value)
forward_to(poller watcher)
forward_to(process module rejections)
forward_to(scope task)
forward_to(signals signal_traps)
forward_to(timeouts timer_lists)
forward_to(trace tracer)
