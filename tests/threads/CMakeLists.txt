# Plain programs, because Criterion does not start under ThreadSanitizer. This is what they share.
add_library(grapnel_tour STATIC must.c scene.c tour.c)
grapnel_source_options(grapnel_tour)
target_include_directories(grapnel_tour PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(grapnel_tour PUBLIC grapnel_internal)

add_executable(grapnel_threads main.c model.c openmp.c readers.c schedules.c)
grapnel_source_options(grapnel_threads)
target_link_libraries(grapnel_threads PRIVATE grapnel_tour)
add_test(NAME grapnel_threads COMMAND grapnel_threads)
