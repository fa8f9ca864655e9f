# The linker sends the library's calls of each function that has a __wrap_ twin here to that twin.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(grapnel_faults ${sources})
grapnel_source_options(grapnel_faults)
target_compile_options(grapnel_faults PRIVATE -O0)
target_link_libraries(grapnel_faults PRIVATE grapnel_plain grapnel_io_internal)

set(wrappers ${CMAKE_CURRENT_SOURCE_DIR}/host.c ${CMAKE_CURRENT_SOURCE_DIR}/driver_objects.c
             ${CMAKE_CURRENT_SOURCE_DIR}/driver_commands.c ${CMAKE_CURRENT_SOURCE_DIR}/driver_device.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${wrappers})
foreach(wrapper IN LISTS wrappers)
    file(STRINGS ${wrapper} lines REGEX "^WRAP\\(")
    foreach(line IN LISTS lines)
        if(line MATCHES "^WRAP\\([^,]+, ([A-Za-z_]+),")
            target_link_options(grapnel_faults PRIVATE LINKER:--wrap=${CMAKE_MATCH_1})
        endif()
    endforeach()
endforeach()
add_test(NAME grapnel_faults COMMAND grapnel_faults)
