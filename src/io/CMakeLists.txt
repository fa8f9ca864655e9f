# libgrapnel_io, shared and static, and a twin for the tests and the benchmark. All use only the public API of libgrapnel.

find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_library(grapnel_io_objects OBJECT ${sources})
grapnel_source_options(grapnel_io_objects)
target_include_directories(grapnel_io_objects SYSTEM PRIVATE ${LibArchive_INCLUDE_DIRS} ${ZLIB_INCLUDE_DIRS}
                                                             ${GRAPNEL_ZSTD_INCLUDE_DIR})
option(GRAPNEL_SHORT_LINES "For fuzzing: read 256 bytes at a time, so that a short file spans many chunks" OFF)
target_compile_definitions(grapnel_io_objects PRIVATE $<$<BOOL:${GRAPNEL_SHORT_LINES}>:GRAPNEL_SHORT_LINES>)
set(dependencies ${LibArchive_LIBRARIES} ${ZLIB_LIBRARIES} ${GRAPNEL_ZSTD_LIBRARY} OpenMP::OpenMP_C m)
target_link_libraries(grapnel_io_objects PRIVATE ${dependencies})

set(objects $<TARGET_OBJECTS:grapnel_io_objects> $<TARGET_OBJECTS:grapnel_output>)

add_library(grapnel_io SHARED ${objects})
add_library(grapnel::io ALIAS grapnel_io)
target_link_libraries(grapnel_io PUBLIC grapnel PRIVATE ${dependencies})
set_target_properties(grapnel_io PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${grapnel_soversion}
                                            EXPORT_NAME io)

grapnel_add_static_library(grapnel_io grapnel_io_objects grapnel_output)
add_library(grapnel::io_static ALIAS grapnel_io_static)
target_link_libraries(grapnel_io_static PUBLIC grapnel_static
                      PRIVATE $<BUILD_INTERFACE:${LibArchive_LIBRARY}> $<INSTALL_INTERFACE:archive>
                              $<BUILD_INTERFACE:${ZLIB_LIBRARY}> $<INSTALL_INTERFACE:z>
                              $<BUILD_INTERFACE:${GRAPNEL_ZSTD_LIBRARY}> $<INSTALL_INTERFACE:zstd>)
set_target_properties(grapnel_io_static PROPERTIES EXPORT_NAME io_static)

add_library(grapnel_io_internal STATIC EXCLUDE_FROM_ALL ${objects})
target_link_libraries(grapnel_io_internal PUBLIC grapnel_internal ${dependencies})
