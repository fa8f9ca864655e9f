cmake_minimum_required(VERSION 3.16)

file(STRINGS include/grapnel_core.h version_lines REGEX "define GN_VERSION_")
string(REGEX MATCHALL "[0-9]+" version_parts "${version_lines}")
list(JOIN version_parts "." version)
project(grapnel VERSION ${version} LANGUAGES C DESCRIPTION "GraphBLAS on any GPU")
set(grapnel_soversion 1) # rises whenever an option struct grows

# The cache, the output folders and BUILD_TESTING belong to the project at the top, which may be another.
string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" at_top)
if(at_top)
    option(BUILD_TESTING "Build the tests (needs Criterion and SuiteSparse:GraphBLAS)" OFF)
    option(GRAPNEL_BENCHMARK "Build the benchmark" OFF)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_BUILD_RPATH_USE_ORIGIN ON) # A copy of bin/ and lib/ then works anywhere.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
    set(CMAKE_INSTALL_LIBDIR lib CACHE PATH "Where libraries are installed")
endif()
option(GRAPNEL_INSTALL "Install the libraries, the headers and the command" ${at_top})
option(GRAPNEL_WERROR "Treat warnings in the source as errors" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF) # files share the names of their static functions

find_package(OpenCL REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
find_package(Threads REQUIRED)
# xxHash is compiled in from its header, so nothing links it.
find_path(GRAPNEL_XXHASH_INCLUDE_DIR xxhash.h)
mark_as_advanced(GRAPNEL_XXHASH_INCLUDE_DIR)
if(NOT GRAPNEL_XXHASH_INCLUDE_DIR)
    message(FATAL_ERROR "Could not find xxhash.h, the header of xxHash 0.8 or later")
endif()
# CMake has no modules for these two, and a parent project need not have pkg-config.
foreach(codec lz4 zstd)
    string(TOUPPER GRAPNEL_${codec} prefix)
    find_path(${prefix}_INCLUDE_DIR ${codec}.h)
    find_library(${prefix}_LIBRARY ${codec})
    mark_as_advanced(${prefix}_INCLUDE_DIR ${prefix}_LIBRARY)
    if(NOT ${prefix}_INCLUDE_DIR OR NOT ${prefix}_LIBRARY)
        message(FATAL_ERROR "Could not find lib${codec} and its header ${codec}.h")
    endif()
endforeach()
include(cmake/StaticLibrary.cmake)

# The include paths and warnings of everything but the tests.
function(grapnel_source_options target)
    target_include_directories(${target} BEFORE PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/include)
    target_compile_definitions(${target} PRIVATE _DEFAULT_SOURCE)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion $<$<BOOL:${GRAPNEL_WERROR}>:-Werror>)
    target_compile_options(${target} PRIVATE -fno-lto) # ld -r and objcopy need machine code
    target_compile_options(${target} PRIVATE -fno-fast-math) # NaNs and infinities have meanings
endfunction()

add_subdirectory(src)
add_subdirectory(src/output)
add_subdirectory(src/io)
if(at_top OR GRAPNEL_INSTALL)
    add_subdirectory(src/cli)
else()
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON) # the parent builds only what it links
endif()
if(GRAPNEL_INSTALL)
    include(cmake/Install.cmake)
endif()

if(at_top AND GRAPNEL_INSTALL)
    include(cmake/DebianPackage.cmake)
endif()
if(at_top AND BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
if(at_top AND GRAPNEL_BENCHMARK)
    add_subdirectory(bench)
endif()
