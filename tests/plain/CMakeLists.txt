# What the test programs that do without Criterion share.
add_library(grapnel_plain STATIC must.c scene.c tour.c ../support/settings.c ../support/tasks.c)
grapnel_source_options(grapnel_plain)
target_include_directories(grapnel_plain PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(grapnel_plain PUBLIC grapnel_internal)
