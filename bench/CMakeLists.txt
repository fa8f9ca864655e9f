file(GLOB sources CONFIGURE_DEPENDS *.c operations/*.c)
add_executable(grapnel_bench ${sources})
grapnel_source_options(grapnel_bench)
target_include_directories(grapnel_bench PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# Static where possible, so that the program can be copied to a machine that only has a GPU.
find_library(BENCH_JANSSON NAMES libjansson.a jansson)
target_link_libraries(grapnel_bench PRIVATE grapnel_io_internal grapnel_internal ${BENCH_JANSSON} ${CMAKE_DL_LIBS})

find_package(CUDAToolkit 12.4 QUIET)
if(CUDAToolkit_FOUND)
    target_compile_definitions(grapnel_bench PRIVATE BENCH_HAS_CUDA)
    target_link_libraries(grapnel_bench PRIVATE CUDA::cusparse CUDA::cublas CUDA::cudart)
    set_target_properties(grapnel_bench PROPERTIES BUILD_RPATH /usr/local/cuda/lib64)
endif()
message(STATUS "Benchmark peers cuSPARSE and cuBLAS found: ${CUDAToolkit_FOUND}")

include(${PROJECT_SOURCE_DIR}/cmake/Jobs.cmake)
