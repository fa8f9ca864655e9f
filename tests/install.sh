#!/bin/sh
# Usage: tests/install.sh BUILD_DIR
# Installs a finished build, moves the prefix, and uses it as a user would: the command, pkg-config and
# find_package. CC and CFLAGS are honoured.
set -eu

[ $# -eq 1 ] || { echo "Usage: $0 BUILD_DIR" >&2; exit 2; }
examples=$(cd "$(dirname "$0")/../examples" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
prefix=$scratch/moved
unset LD_LIBRARY_PATH
export GRAPNEL_DEVICE=cpu

fail() {
    echo "install: $1" >&2
    exit 1
}

quietly() {
    "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" >&2; fail "failed: $*"; }
}

expect_installed_libraries() {
    ldd "$1" | grep libgrapnel >"$scratch/libraries" || fail "$1 does not link Grapnel"
    if grep -vF "=> $prefix/" "$scratch/libraries"; then fail "$1 looks outside the prefix"; fi
}

expect_hops() {
    expect_installed_libraries "$1"
    output=$("$1" "$scratch/fork.mtx")
    [ "$output" = "$(printf 'within 0: 1\nwithin 1: 3\nwithin 2: 4')" ] || fail "$1 printed: $output"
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
for file in lib/libgrapnel.so lib/libgrapnel_io.so include/grapnel/GraphBLAS.h; do
    [ -e "$prefix/$file" ] || fail "$file is missing"
done

expect_installed_libraries "$prefix/bin/grapnel"
"$prefix/bin/grapnel" bfs "$scratch/fork.mtx" --json | grep -qF '"reached": 4,' || fail "the command failed"

flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs grapnel-io)
# shellcheck disable=SC2086 # the flags are lists of words
quietly "${CC:-cc}" -std=c11 -Wall -Wextra -Werror ${CFLAGS:-} "$examples/hops.c" $flags -o "$scratch/hops"
expect_hops "$scratch/hops"

quietly cmake -S "$examples" -B "$scratch/examples" -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build "$scratch/examples"
expect_hops "$scratch/examples/hops"

echo "install: the command, pkg-config and find_package all work"
