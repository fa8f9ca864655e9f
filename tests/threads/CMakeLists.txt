# A plain program, because Criterion does not start under ThreadSanitizer.
file(GLOB sources CONFIGURE_DEPENDS *.c)
if(sources)
    add_executable(grapnel_threads ${sources})
    grapnel_source_options(grapnel_threads)
    target_link_libraries(grapnel_threads PRIVATE grapnel_internal)
endif()
