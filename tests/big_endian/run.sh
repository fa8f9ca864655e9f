#!/bin/bash
# Usage: tests/big_endian/run.sh BUILD_DIR
# Builds libgrapnel for s390x, where each sample blob must open and be written as it is here. It takes minutes.
set -euo pipefail
build=$(realpath "${1:?which build, with BUILD_TESTING on?}")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

scripts/install-packages gcc-s390x-linux-gnu libc6-dev-s390x-cross qemu-user
cmake --build "$build" --target grapnel_print_blobs >/dev/null
mapfile -t sources < <(find src/{base,opencl,formats,core,algo,api,graph} "$build/src/kernels" -name '*.c')
# There is no OpenCL, liblz4 or libzstd to link, and these blobs need none of them.
s390x-linux-gnu-gcc -std=c11 -fopenmp -D_DEFAULT_SOURCE -DCL_TARGET_OPENCL_VERSION=120 -Iinclude -Isrc \
    -idirafter /usr/include "${sources[@]}" tests/big_endian/print_blobs.c -lm -static \
    -Wl,--unresolved-symbols=ignore-all -o "$scratch/print_blobs"

export GRAPNEL_DEVICE=cpu
mapfile -t blobs < <(find tests/fuzz/inputs/blob -type f -not -name '*refused*')
"$build/bin/grapnel_print_blobs" "${blobs[@]}" >"$scratch/here"
qemu-s390x "$scratch/print_blobs" "${blobs[@]}" >"$scratch/there"
diff "$scratch/here" "$scratch/there"
echo "big-endian: ${#blobs[@]} blobs agree"
