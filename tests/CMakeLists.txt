# One Criterion binary for most tests. Those that Criterion cannot host are plain executables in folders
# of their own.

find_package(PkgConfig REQUIRED)
pkg_check_modules(TEST_LIBRARIES REQUIRED IMPORTED_TARGET criterion jansson libpng)

set(folders support differential formats schedule api runtime graph io cli)
list(TRANSFORM folders APPEND "/*.c" OUTPUT_VARIABLE patterns)
file(GLOB sources CONFIGURE_DEPENDS ${patterns})

add_executable(grapnel_tests ${sources})
add_dependencies(grapnel_tests grapnel_cli)
target_include_directories(grapnel_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(grapnel_tests PRIVATE GRAPNEL_COMMAND="$<TARGET_FILE:grapnel_cli>"
                                                 GRAPNEL_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
# Optimising the tests would cost more time than it saves.
target_compile_options(grapnel_tests PRIVATE -O0 -Wall -Wextra $<$<BOOL:${GRAPNEL_WERROR}>:-Werror>)
# The whole archive, so that a test function with the name of an internal one is an error and not its replacement.
target_link_libraries(grapnel_tests PRIVATE grapnel_io_internal -Wl,--whole-archive grapnel_internal
                                            -Wl,--no-whole-archive PkgConfig::TEST_LIBRARIES ${CMAKE_DL_LIBS})
# SuiteSparse would bind to any GrB_ symbol that this binary exported, and then give wrong answers.
target_link_options(grapnel_tests PRIVATE LINKER:--exclude-libs,ALL)
add_test(NAME grapnel_tests COMMAND grapnel_tests)

file(GLOB programs CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(program ${programs})
    get_filename_component(folder ${program} DIRECTORY)
    add_subdirectory(${folder})
endforeach()
