# Writes out the programs that the library builds for a GPU other than NVIDIA's. compile.sh compiles them.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*.cl)
list(TRANSFORM kernels REPLACE ".*/(.*)\\.cl" "\\1_cl")
list(JOIN kernels "," kernels)

add_executable(grapnel_programs main.c capture.c)
set_source_files_properties(capture.c PROPERTIES COMPILE_DEFINITIONS KERNEL_FILES=${kernels})
grapnel_source_options(grapnel_programs)
target_link_libraries(grapnel_programs PRIVATE grapnel_plain)
target_link_options(grapnel_programs PRIVATE LINKER:--wrap=clCreateProgramWithSource)
