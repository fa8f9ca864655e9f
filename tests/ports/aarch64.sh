#!/bin/bash
# Usage: tests/ports/aarch64.sh FOLDER [CRITERION OPTION]...
# Cross-compiles everything for 64-bit Arm in the folder, and runs the tests of the CPU under qemu. It takes minutes.
set -euo pipefail
folder=$(realpath -m "${1:?which folder?}")
shift
cd "$(dirname "$0")/../.."
root=$folder/root build=$folder/build libraries=usr/lib/aarch64-linux-gnu

scripts/install-packages gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
# shellcheck disable=SC1091 # it only sets variables
scripts/unpack-debian "$root" "$(. /etc/os-release && echo "$VERSION_CODENAME")" arm64 libc6-dev libgomp1 \
    ocl-icd-opencl-dev libgraphblas-dev libcriterion-dev libarchive-dev libjansson-dev libpng-dev \
    zlib1g-dev liblz4-dev libzstd-dev libxxhash-dev
export PKG_CONFIG_LIBDIR=$root/$libraries/pkgconfig PKG_CONFIG_SYSROOT_DIR=$root PKG_CONFIG_PATH=
cmake -S . -B "$build" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 -DCMAKE_SYSROOT="$root" \
    -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc \
    -DBUILD_TESTING=ON -DGRAPNEL_WERROR=ON >/dev/null
cmake --build "$build" --parallel "$(nproc)" --target grapnel_tests grapnel_threads grapnel_soak >/dev/null

export QEMU_LD_PREFIX=$root OCL_ICD_VENDORS=/dev/null GRAPNEL_TEST_WITHOUT_OPENCL=1 OMP_WAIT_POLICY=passive
qemu-aarch64 "$build/bin/grapnel_threads" cpu
qemu-aarch64 "$build/bin/grapnel_soak" cpu 20000

# Criterion and the tests start other programs, so the kernel must know to emulate them. From Linux 6.7 on, it can be
# told that for one namespace alone. The pattern is the header of an ELF file for that processor.
rule=":aarch64:M:18:\\xb7\\x00::$(command -v qemu-aarch64):"
suites='allocator|analyses|archives|awkward|batches|blob_format|convert|edge_lists|errors|extensions|fields|fuzz'
suites+='|generators|generic|graphs|import|matrix_market|numbers|output|print|refusals|saving|serialize|simd|spy|tables'
# On Arm the oracle fuses multiplications with additions, so that one test's products no longer overflow there.
[ $# -gt 0 ] || set -- --filter "!(sweep_cpu/monoids_and_semirings|!(*cpu*|@($suites|usage|whole_files)/*))"
mkdir -p "$folder/binfmt"
# shellcheck disable=SC2016 # the inner shell expands it
unshare --map-root-user --mount bash -c 'mount -t binfmt_misc none "$0" && echo "$1" >"$0/register" && exec "${@:2}"' \
    "$folder/binfmt" "$rule" scripts/run-checked plain "$build/bin/grapnel_tests" "$@"
