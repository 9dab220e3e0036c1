# These start threads, so they are the ones to run under ThreadSanitizer.
set_property(TEST ${chapter}/program/real-clock
                  ${chapter}/wakeups ${chapter}/wakeups/final
                  ${chapter}/pool ${chapter}/pool/final
                  ${chapter}/files ${chapter}/files/final
             APPEND PROPERTY LABELS threads)
