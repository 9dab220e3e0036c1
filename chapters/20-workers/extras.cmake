# These start threads, so they are the ones to run under ThreadSanitizer.
set_property(TEST ${chapter}/program/real-clock
                  ${chapter}/workers ${chapter}/workers/final
             APPEND PROPERTY LABELS threads)
