# A project of its own, which uses an installed Grapnel:
#     cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples

cmake_minimum_required(VERSION 3.16)
project(grapnel_examples LANGUAGES C)

find_package(grapnel 0.1 REQUIRED)
add_executable(hops hops.c)
target_link_libraries(hops PRIVATE grapnel::grapnel grapnel::io)

add_executable(roads roads.c)
target_link_libraries(roads PRIVATE grapnel::grapnel grapnel::io)

add_executable(triangle triangle.c)
target_link_libraries(triangle PRIVATE grapnel::grapnel)

add_executable(iterate iterate.c)
target_link_libraries(iterate PRIVATE grapnel::grapnel)

add_executable(schedule schedule.c)
target_link_libraries(schedule PRIVATE grapnel::grapnel)

find_package(OpenCL REQUIRED)
add_executable(exchange exchange.c)
target_link_libraries(exchange PRIVATE grapnel::grapnel OpenCL::OpenCL)
