#!/bin/sh
# Usage: tests/install.sh BUILD_DIR
# Installs a finished build, moves the prefix, and uses it as a user would: the command, pkg-config,
# find_package, the examples and the archives. Then it does so with the .deb, and tries FetchContent.
# CC and CFLAGS are honoured.
set -eu

[ $# -eq 1 ] || { echo "Usage: $0 BUILD_DIR" >&2; exit 2; }
root=$(cd "$(dirname "$0")/.." && pwd)
examples=$root/examples
"$root/scripts/install-packages" git file dpkg-dev groff-base
# shellcheck source=tests/install/common.sh
. "$root/tests/install/common.sh"
prefix=$scratch/moved
unset LD_LIBRARY_PATH
export GRAPNEL_DEVICE=cpu

expect_installed_libraries() {
    if [ "${1%/*}" = "$scratch/static" ]; then
        if ldd "$1" | grep libgrapnel; then fail "$1 is not linked statically"; fi
        return
    fi
    ldd "$1" | grep libgrapnel >"$scratch/libraries" || fail "$1 does not link Grapnel"
    if grep -vF "=> $prefix/" "$scratch/libraries"; then fail "$1 looks outside the prefix"; fi
}

# expect_output TEXT PROGRAM [ARGUMENT]...
expect_output() {
    expected=$1
    shift
    expect_installed_libraries "$1"
    output=$(timeout 300 "$@") || fail "$1 failed"
    [ "$output" = "$expected" ] || fail "$1 printed: $output"
}

expect_hops() {
    expect_output "$(printf 'within 0: 1\nwithin 1: 3\nwithin 2: 4')" "$1" "$scratch/fork.mtx"
}

# The examples that check their own results. The timeline shows where the products ran.
expect_schedule_and_exchange() (
    sums=$(printf 'batch %d: the first row sums to %d\n' 0 224 1 288 2 352)
    export GRAPNEL_TRACE="$scratch/run.json"
    for GRAPNEL_DEVICE in cpu opencl; do
        expect_output "$sums" "$1/schedule"
        grep -qE "\"mxm_[a-z_]*$GRAPNEL_DEVICE\"" "$GRAPNEL_TRACE" || fail "schedule did not run on $GRAPNEL_DEVICE"
    done
    expect_output "1024 of 1024 entries are right" "$1/exchange"
    grep -qE '"mxm_[a-z_]*opencl"' "$GRAPNEL_TRACE" || fail "exchange did not run on opencl"
)

expect_command() {
    expect_installed_libraries "$prefix/bin/grapnel"
    "$prefix/bin/grapnel" bfs "$scratch/fork.mtx" --json | grep -qF '"reached": 4,' || fail "the command failed"
}

global_names() {
    nm --extern-only --defined-only "$@" | awk 'NF == 3 { print $3 }' | sort
}

pkg_config() {
    PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config "$@"
}

# build_with_pkg_config EXAMPLE MODULE [LIBRARY]
build_with_pkg_config() {
    flags=$(pkg_config --cflags --libs "$2")
    # shellcheck disable=SC2086 # the flags are lists of words
    quietly "${CC:-cc}" -std=c11 -Wall -Wextra -Werror ${CFLAGS:-} "$examples/$1.c" $flags ${3:-} -o "$scratch/$1"
}

cat >"$scratch/fork.mtx" <<EOF
%%MatrixMarket matrix coordinate pattern general
5 5 3
1 2
1 3
3 4
EOF

quietly cmake --install "$1" --prefix "$scratch/installed"
mv "$scratch/installed" "$prefix"
for file in lib/libgrapnel.so lib/libgrapnel_io.so include/grapnel/GraphBLAS.h include/grapnel/grapnel_cl.h; do
    [ -e "$prefix/$file" ] || fail "$file is missing"
done

expect_command
"$root/tests/install/manual.sh" "$prefix"

build_with_pkg_config hops grapnel-io
build_with_pkg_config schedule grapnel
build_with_pkg_config exchange grapnel -lOpenCL
expect_hops "$scratch/hops"

quietly cmake -S "$examples" -B "$scratch/examples" -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build "$scratch/examples"
expect_hops "$scratch/examples/hops"
expect_schedule_and_exchange "$scratch/examples"

for library in "$prefix/lib/libgrapnel" "$prefix/lib/libgrapnel_io"; do
    global_names --dynamic "$library.so" >"$scratch/public"
    [ -s "$scratch/public" ] || fail "found no names in $library.so"
    global_names "$library.a" | diff "$scratch/public" - || fail "$library.a has other names than $library.so"
done
quietly cmake -S "$root/tests/install/static" -B "$scratch/static" -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build "$scratch/static"
expect_hops "$scratch/static/hops"
expect_schedule_and_exchange "$scratch/static"
# shellcheck disable=SC2046,SC2086 # the flags are lists of words
quietly "${CC:-cc}" ${CFLAGS:-} "$examples/hops.c" -o "$scratch/static/hops" \
    -Wl,-Bstatic $(pkg_config --cflags --libs grapnel-io) \
    -Wl,-Bdynamic,--as-needed $(pkg_config --static --libs grapnel-io)
expect_hops "$scratch/static/hops"

quietly cpack --config "$(cd "$1" && pwd)/CPackConfig.cmake" -B "$scratch/deb"
depends=$(dpkg-deb --field "$scratch"/deb/grapnel_*.deb Depends)
for package in libc6 libopencl1 'libg?omp' libarchive zlib1g liblz4 libzstd libjansson libpng; do
    echo "$depends" | grep -qE "$package" || fail "the .deb lacks $package in: $depends"
done
if echo "$depends" | grep -E 'grapnel|graphblas|criterion|-dev'; then fail "the .deb depends on too much"; fi
dpkg-deb --extract "$scratch"/deb/grapnel_*.deb "$scratch/unpacked"
(cd "$prefix" && find . | sort) >"$scratch/files"
prefix=$scratch/unpacked/usr
(cd "$prefix" && find . | sort) | diff "$scratch/files" - || fail "the .deb has other files than an install"
expect_command
build_with_pkg_config hops grapnel-io
expect_hops "$scratch/hops"

"$root/tests/install/subproject.sh"

echo "install: the command, its manual, the libraries, the examples, the .deb and FetchContent all work"
