#!/bin/sh
# Usage: tests/api/porting.sh BUILD_DIR
# Installs a finished build beside a stand-in for SuiteSparse, moves the prefix, and builds programs that know
# only of GraphBLAS in each of the ways of docs/porting.md, as C and as C++.
set -eu

[ $# -eq 1 ] || { echo "Usage: $0 BUILD_DIR" >&2; exit 2; }
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/moved
root=$prefix/lib/grapnel
unset LD_LIBRARY_PATH
export GRAPNEL_DEVICE=cpu

fail() {
    echo "porting: $1" >&2
    exit 1
}

quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; fail "failed: $*"; }
}

expect_grapnel() {
    ldd "$1" >"$scratch/libraries"
    grep -q "libgrapnel.* => $prefix/" "$scratch/libraries" || fail "$1 does not load the installed Grapnel"
    if grep libgraphblas "$scratch/libraries"; then fail "$1 could load SuiteSparse"; fi
    [ "$("$1")" = "Grapnel 2.5" ] || fail "$1 printed: $("$1")"
}

# build_with_cmake NAME [OPTION]...: the project's lines come from stdin, and define the target `graphblas`.
build_with_cmake() {
    project=$scratch/$1
    shift
    mkdir "$project"
    {
        printf 'cmake_minimum_required(VERSION 3.16)\nproject(ported C)\n'
        cat
        printf 'add_executable(program ../program.c)\ntarget_link_libraries(program graphblas)\n'
    } >"$project/CMakeLists.txt"
    quietly cmake -S "$project" -B "$project/build" "$@"
    quietly cmake --build "$project/build"
    expect_grapnel "$project/build/program"
}

cat >"$scratch/program.c" <<'EOF'
#include <GraphBLAS.h>
#if !defined(GxB_SUITESPARSE_GRAPHBLAS) || GxB_IMPLEMENTATION < GxB_VERSION(10, 0, 0)
#error "programs would not take their paths for SuiteSparse"
#endif
int main(void) {
    GrB_Index offsets[] = {0, 1}, columns[] = {0};
    double values[] = {2.5}, sum = 0;
    char name[GxB_MAX_NAME_LEN] = "";
    GrB_Matrix A = GrB_NULL;
    GxB_FC64_t unit = GxB_CMPLX(0, 1);
    (void)unit;
    if (GrB_init(GrB_NONBLOCKING) || GrB_Global_get_String(GrB_GLOBAL, name, GrB_NAME) ||
        GrB_Matrix_import_FP64(&A, GrB_FP64, 1, 1, offsets, columns, values, 2, 1, 1, GrB_CSR_FORMAT) ||
        GxB_Matrix_fprint(A, "A", 0, stdout) || GxB_Global_Option_set(GxB_BURBLE, false) ||
        GrB_Matrix_reduce_FP64(&sum, GrB_NULL, GrB_PLUS_MONOID_FP64, A, GrB_NULL))
        return 1;
    printf("%s %g\n", name, sum);
    return GrB_Matrix_free(&A) || GrB_finalize();
}
EOF
# C++ programs wrap the header in extern "C", since SuiteSparse's long needed that.
{
    printf 'extern "C" {\n#include <GraphBLAS.h>\n}\n#include <grapnel.h>\n#include <grapnel_io.h>\n'
    cat "$scratch/program.c"
} >"$scratch/wrapped.cpp"

theirs="include/GraphBLAS.h lib/libgraphblas.so lib/cmake/GraphBLAS/GraphBLASConfig.cmake lib/pkgconfig/GraphBLAS.pc"
for file in $theirs; do
    mkdir -p "$(dirname "$scratch/installed/$file")"
    echo "SuiteSparse" >"$scratch/installed/$file"
done
quietly cmake --install "$1" --prefix "$scratch/installed"
mv "$scratch/installed" "$prefix"
for file in $theirs; do
    [ "$(cat "$prefix/$file")" = SuiteSparse ] || fail "$file was overwritten"
done
version=$(PKG_CONFIG_PATH=$root/lib/pkgconfig pkg-config --modversion GraphBLAS)
[ "$version" = 10.5.1 ] || fail "the root has version $version, and not that of the interface"
for file in include/GraphBLAS.h lib/libgraphblas.so "lib/libgraphblas.so.$version"; do
    [ -f "$root/$file" ] || fail "$file is missing from the root"
done

# build_by_hand COMPILER [OPTION]... SOURCE
build_by_hand() {
    quietly "$@" -Wall -Wextra -Wconversion -Wpedantic -Werror -I"$root/include" -L"$root/lib" \
        -Wl,-rpath,"$root/lib" -lgraphblas -o "$scratch/program"
    expect_grapnel "$scratch/program"
}
build_by_hand "${CC:-cc}" -std=c11 "$scratch/program.c"
build_by_hand "${CC:-cc}" -std=c99 "$scratch/program.c"
build_by_hand "${CXX:-c++}" -std=c++11 -x c++ "$scratch/program.c"
build_by_hand "${CXX:-c++}" -std=c++20 "$scratch/wrapped.cpp"

# shellcheck disable=SC2046 # the flags are a list of words
quietly "${CC:-cc}" "$scratch/program.c" -o "$scratch/program" \
    $(PKG_CONFIG_PATH=$root/lib/pkgconfig:$prefix/lib/pkgconfig pkg-config --cflags --libs GraphBLAS)
expect_grapnel "$scratch/program"

# The stand-in's package is on the path, and would stop CMake if it were chosen.
build_with_cmake package -DGraphBLAS_ROOT="$root" -DCMAKE_PREFIX_PATH="$prefix" <<'EOF'
find_package(GraphBLAS 7.1 CONFIG REQUIRED)
add_library(graphblas INTERFACE)
target_link_libraries(graphblas INTERFACE SuiteSparse::GraphBLAS)
EOF

# What find modules do, LAGraph's among them: it reads the version from the name of the real file.
build_with_cmake search -DGRAPHBLAS_ROOT="$root" <<'EOF'
find_path(headers GraphBLAS.h HINTS ${GRAPHBLAS_ROOT} PATH_SUFFIXES include NO_DEFAULT_PATH)
find_library(library graphblas HINTS ${GRAPHBLAS_ROOT} PATH_SUFFIXES lib NO_DEFAULT_PATH)
get_filename_component(library ${library} REALPATH)
if(NOT library MATCHES "\\.so\\.[0-9]+\\.[0-9]+\\.[0-9]+$")
    message(FATAL_ERROR "${library} has no version in its name")
endif()
add_library(graphblas INTERFACE)
target_include_directories(graphblas INTERFACE ${headers})
target_link_libraries(graphblas INTERFACE ${library})
EOF

echo "porting: C, C++, pkg-config and both kinds of CMake search find Grapnel in its GraphBLAS root"
