#!/bin/sh
# Configures a project with and without Grapnel, fetched from a git URL. Its settings, flags, files and tests must
# be the same. Then builds and runs its programs, under settings of the parent's that Grapnel must withstand.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=tests/install/common.sh
. "$root/tests/install/common.sh"
repository=$scratch/grapnel.git
build=$scratch/build

configure() {
    quietly cmake -S "$root/tests/install/parent" -B "$build" -G "Unix Makefiles" "$@"
}

# All that the parent owns. Where it was not asked for, a compile_commands.json or a bin/ shows in the listing.
describe() (
    cd "$build"
    grep -E '^(CMAKE|BUILD|CPACK)_' CMakeCache.txt | grep -vE ':(INTERNAL|STATIC)='
    cat CMakeFiles/own.dir/flags.make CMakeFiles/own.dir/link.txt
    ctest --show-only
    find . -mindepth 1 -maxdepth 1 -not -name _deps -not -name install_manifest.txt | sort
    cmake --install . --prefix "$scratch/prefix"
)

unchanged() {
    describe 2>&1 | diff "$scratch/alone" -
}

mkdir "$repository"
(cd "$root" && cp -R CMakeLists.txt LICENSE cmake include src "$repository")
quietly git init --initial-branch=main "$repository"
quietly git -C "$repository" add .
quietly git -C "$repository" -c user.name=test -c user.email= -c commit.gpgsign=false commit -m test

configure
describe >"$scratch/alone"
grep -q 'Total Tests: 1' "$scratch/alone" || fail "the parent's test is missing"
rm -rf "$build"
configure -DURL="file://$repository"
unchanged || fail "Grapnel changed its parent project"
configure # now BUILD_TESTING is on before Grapnel is read
unchanged || fail "Grapnel changed a parent project that has tests"

for program in hops_io hops_io_static; do
    if grep -E '^C_(FLAGS|DEFINES) = .*-' "$build/CMakeFiles/$program.dir/flags.make"; then
        fail "$program was given Grapnel's own flags"
    fi
done
targets=$(grep -E '^all:' "$build/CMakeFiles/Makefile2")
case $targets in *grapnel*) fail "the parent builds what it does not link: $targets" ;; esac

echo 'set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)' >>"$build/_deps/grapnel-src/CMakeLists.txt"
configure -DFETCHCONTENT_UPDATES_DISCONNECTED=ON
unchanged | grep -q '^> CMAKE_BUILD_TYPE' || fail "the canary, a forced build type, was not caught"

mkdir -p "$scratch/headers/base"
echo "#error \"the parent's header\"" >"$scratch/headers/base/status.h"
rm -rf "$build"
configure -DURL="file://$repository" -DHEADERS="$scratch/headers" -DCMAKE_C_FLAGS=-ffast-math -DCMAKE_UNITY_BUILD=ON
quietly cmake --build "$build" --parallel "$(nproc)"
for program in hops_io hops_io_static; do
    GRAPNEL_DEVICE=cpu "$build/$program" gen:grid:2 | grep -qx 'within 2: 4' || fail "$program failed"
done
