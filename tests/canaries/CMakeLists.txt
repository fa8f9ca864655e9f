# Programs with deliberate faults, built only on request. CI requires its checkers to catch each fault.
find_library(CANARY_CRITERION criterion)

add_executable(grapnel_canaries EXCLUDE_FROM_ALL host_faults.c kernel_faults.c)
target_compile_definitions(grapnel_canaries PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(grapnel_canaries PRIVATE ${CANARY_CRITERION} OpenCL::OpenCL)

add_executable(grapnel_race_canary EXCLUDE_FROM_ALL host_race.c)
target_link_libraries(grapnel_race_canary PRIVATE OpenMP::OpenMP_C)

add_library(grapnel_lint_canaries OBJECT EXCLUDE_FROM_ALL lint/narrowing.c lint/untidy.c)
grapnel_source_options(grapnel_lint_canaries)
