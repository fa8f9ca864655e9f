add_executable(grapnel_soak main.c actions.c twin.c)
grapnel_source_options(grapnel_soak)
target_link_libraries(grapnel_soak PRIVATE grapnel_plain)
add_test(NAME grapnel_soak COMMAND grapnel_soak opencl 10000)
