# A plain program, because Criterion does not start under ThreadSanitizer.
add_executable(grapnel_threads main.c model.c openmp.c readers.c schedules.c)
grapnel_source_options(grapnel_threads)
target_link_libraries(grapnel_threads PRIVATE grapnel_plain)
add_test(NAME grapnel_threads COMMAND grapnel_threads)
