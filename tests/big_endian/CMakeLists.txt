# run.sh compares this with a build for s390x.
add_executable(grapnel_print_blobs EXCLUDE_FROM_ALL print_blobs.c)
grapnel_source_options(grapnel_print_blobs)
target_link_libraries(grapnel_print_blobs PRIVATE grapnel_internal)
