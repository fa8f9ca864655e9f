# grapnel_tests replays the kept inputs. libFuzzer drives the same targets in the build that scripts/fuzz makes.
set(targets targets.c contents.c blobs.c suitesparse.c files.c import.c pack.c)
target_sources(grapnel_tests PRIVATE ${targets} replay.c)

add_executable(grapnel_fuzz EXCLUDE_FROM_ALL ${targets} main.c)
grapnel_source_options(grapnel_fuzz)
target_include_directories(grapnel_fuzz PRIVATE ..)
target_link_libraries(grapnel_fuzz PRIVATE grapnel_io_internal)
target_link_options(grapnel_fuzz PRIVATE -fsanitize=fuzzer)
