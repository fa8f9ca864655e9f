# A user's project that links the installed archives, and looks for none of their dependencies.
cmake_minimum_required(VERSION 3.16)
project(static LANGUAGES C)
set(examples ${PROJECT_SOURCE_DIR}/../../../examples)

find_package(grapnel REQUIRED)
add_executable(hops ${examples}/hops.c)
target_link_libraries(hops PRIVATE grapnel::io_static)
add_executable(schedule ${examples}/schedule.c)
target_link_libraries(schedule PRIVATE grapnel::grapnel_static)
add_executable(exchange ${examples}/exchange.c)
target_link_libraries(exchange PRIVATE grapnel::grapnel_static OpenCL)
