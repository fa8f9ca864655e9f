# libgrapnel, shared and static, and a twin through which the tests and the benchmark reach its internals.

set(layers base opencl formats core algo api graph)
list(TRANSFORM layers APPEND "/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS *.cl)
file(GLOB_RECURSE kernel_headers CONFIGURE_DEPENDS *.clh base/*.h algo/*.h core/task/write_back_rule.h opencl/answers.h)

foreach(kernel IN LISTS kernels)
    get_filename_component(name ${kernel} NAME_WE)
    set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernels/${name}_cl.c)
    add_custom_command(
        OUTPUT ${embedded}
        COMMAND ${CMAKE_COMMAND} -DROOT=${CMAKE_CURRENT_SOURCE_DIR} -DINPUT=${kernel} -DOUTPUT=${embedded}
                -P ${PROJECT_SOURCE_DIR}/cmake/EmbedKernel.cmake
        DEPENDS ${kernel} ${kernel_headers} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernel.cmake
        VERBATIM)
    list(APPEND sources ${embedded})
endforeach()

add_library(grapnel_objects OBJECT ${sources})
grapnel_source_options(grapnel_objects)
target_include_directories(grapnel_objects SYSTEM PRIVATE ${GRAPNEL_XXHASH_INCLUDE_DIR} ${GRAPNEL_LZ4_INCLUDE_DIR}
                                                          ${GRAPNEL_ZSTD_INCLUDE_DIR})
# No contraction: the host and the device must round x * y + z alike.
target_compile_options(grapnel_objects PRIVATE -ffp-contract=off -fno-math-errno)
# On x86, GCC clears and copies structs with string instructions, which are slow to start.
include(CheckCCompilerFlag)
check_c_compiler_flag("-Werror -mstringop-strategy=libcall" GRAPNEL_HAS_STRINGOP_STRATEGY)
if(GRAPNEL_HAS_STRINGOP_STRATEGY)
    target_compile_options(grapnel_objects PRIVATE -mstringop-strategy=libcall)
endif()
target_compile_definitions(grapnel_objects PRIVATE CL_TARGET_OPENCL_VERSION=120)
set(dependencies OpenCL::OpenCL OpenMP::OpenMP_C Threads::Threads ${GRAPNEL_LZ4_LIBRARY} ${GRAPNEL_ZSTD_LIBRARY} m)
target_link_libraries(grapnel_objects PRIVATE ${dependencies})

add_library(grapnel SHARED $<TARGET_OBJECTS:grapnel_objects>)
add_library(grapnel::grapnel ALIAS grapnel)
target_link_libraries(grapnel PRIVATE ${dependencies})
target_include_directories(grapnel INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
set_target_properties(grapnel PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${grapnel_soversion})

grapnel_add_static_library(grapnel grapnel_objects)
add_library(grapnel::grapnel_static ALIAS grapnel_static)
target_link_libraries(grapnel_static PRIVATE $<BUILD_INTERFACE:OpenCL::OpenCL> $<INSTALL_INTERFACE:OpenCL>
                                             $<BUILD_INTERFACE:${GRAPNEL_LZ4_LIBRARY}> $<INSTALL_INTERFACE:lz4>
                                             $<BUILD_INTERFACE:${GRAPNEL_ZSTD_LIBRARY}> $<INSTALL_INTERFACE:zstd>)
target_include_directories(grapnel_static INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# As one object, so that a test which reuses an internal name fails to link instead of replacing that function.
add_custom_command(
    OUTPUT whole.o
    COMMAND ${CMAKE_LINKER} -r -o whole.o $<TARGET_OBJECTS:grapnel_objects>
    DEPENDS grapnel_objects $<TARGET_OBJECTS:grapnel_objects>
    COMMAND_EXPAND_LISTS)
add_library(grapnel_internal STATIC EXCLUDE_FROM_ALL whole.o)
set_target_properties(grapnel_internal PROPERTIES LINKER_LANGUAGE C)
target_link_libraries(grapnel_internal PUBLIC ${dependencies})
target_include_directories(grapnel_internal PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(grapnel_internal PUBLIC CL_TARGET_OPENCL_VERSION=120 _DEFAULT_SOURCE)
