#!/bin/bash
# Usage: tests/api/headers.sh BUILD_DIR
# The headers and their initialisers compile without a warning as C11 and C++11, under gcc and clang. The
# version is the same in the headers, in the library and in CMake.
set -euo pipefail
build=$(realpath "${1:?which build?}")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cat >"$scratch/program.c" <<'END'
#include <grapnel_cl.h>
#include <grapnel_io.h>

gn_layout layout = GN_LAYOUT_DEFAULTS;
gn_pagerank_options pagerank = GN_PAGERANK_DEFAULTS;
gn_cl_buffers buffers = GN_CL_BUFFERS_DEFAULTS;
gn_load_options load = GN_LOAD_DEFAULTS;
gn_save_options save = GN_SAVE_DEFAULTS;

int main(void) {
    GrB_Matrix A = NULL;
    int32_t v[3] = {-1, -1, -1};
    gn_task_use uses[] = {GN_READS(A), GN_WRITES(A), GN_READS_ARRAY(v, sizeof v), GN_WRITES_ARRAY(v, 4)};
    (void)uses;
    GrB_init(GrB_BLOCKING);
    GrB_Global_get_VOID(GrB_GLOBAL, v, GN_LIBRARY_VERSION);
    printf("%d.%d.%d %d.%d.%d\n", GN_VERSION_MAJOR, GN_VERSION_MINOR, GN_VERSION_PATCH, v[0], v[1], v[2]);
    return GrB_finalize();
}
END

flags=(-Wall -Wextra -pedantic -Werror -Iinclude "$scratch/program.c")
g++ -x c++ -std=c++11 -fsyntax-only "${flags[@]}"
clang++ -x c++ -std=c++11 -fsyntax-only "${flags[@]}"
clang -std=c11 -fsyntax-only "${flags[@]}"
gcc -std=c11 "${flags[@]}" -L"$build/lib" -Wl,-rpath,"$build/lib" -lgrapnel -o "$scratch/program"

version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
GRAPNEL_DEVICE=cpu "$scratch/program" | diff - <(echo "$version $version")
echo "headers: no warning as C or C++, and the version is $version throughout"
