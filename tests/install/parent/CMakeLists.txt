# A user's project for subproject.sh. It fetches Grapnel if URL is set.
cmake_minimum_required(VERSION 3.16)
project(parent LANGUAGES C)
set(hops ${PROJECT_SOURCE_DIR}/../../../examples/hops.c)
include_directories(${HEADERS})

if(URL)
    include(FetchContent)
    FetchContent_Declare(grapnel GIT_REPOSITORY ${URL} GIT_TAG main)
    FetchContent_MakeAvailable(grapnel)
    foreach(library io io_static)
        add_executable(hops_${library} ${hops})
        target_link_libraries(hops_${library} PRIVATE grapnel::${library})
    endforeach()
    foreach(target grapnel::grapnel grapnel::grapnel_static)
        if(NOT TARGET ${target})
            message(FATAL_ERROR "${target} is missing")
        endif()
    endforeach()
endif()

# These fill the cache only where it is still empty.
include(CTest)
include(GNUInstallDirs)

add_executable(own EXCLUDE_FROM_ALL ${hops})
if(BUILD_TESTING)
    add_test(NAME own COMMAND own)
endif()
