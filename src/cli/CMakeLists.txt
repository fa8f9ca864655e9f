# The grapnel command.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CLI_LIBRARIES REQUIRED IMPORTED_TARGET jansson libpng)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

add_executable(grapnel_cli ${sources})
grapnel_source_options(grapnel_cli)
target_link_libraries(grapnel_cli PRIVATE grapnel::io grapnel_output PkgConfig::CLI_LIBRARIES OpenMP::OpenMP_C Threads::Threads m)
set_target_properties(grapnel_cli PROPERTIES OUTPUT_NAME grapnel)
