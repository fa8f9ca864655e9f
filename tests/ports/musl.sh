#!/bin/bash
# Usage: tests/ports/musl.sh BUILD_DIR
# Builds the libraries and the command against musl. The tests of threads must pass there, with its small stacks, and
# the command must write what that build's does.
set -euo pipefail
build=$(realpath "${1:?which build?}")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
scripts/install-packages musl-tools
cmake --build "$build" --target grapnel_cli >/dev/null

# No header of glibc's may be found.
mkdir "$scratch/include"
ln -s /usr/include/{CL,archive*.h,jansson*.h,lz4*.h,png*.h,xxhash.h,zconf.h,zlib.h,zstd*.h} "$scratch/include"
ln -s "$(gcc -print-file-name=include/omp.h)" "$scratch/include"
mapfile -t sources < <(find src "$build/src/kernels" tests/{plain,threads,soak} tests/ports -name '*.c')
sources+=(tests/support/{settings,tasks}.c)
for source in "${sources[@]}"; do
    object=${source#"$build"/}
    printf '%s\0-o\0%s\0' "$source" "$scratch/${object//\//-}.o"
done | xargs -0 -n 3 -P "$(nproc)" musl-gcc -c -std=c11 -fopenmp -ffp-contract=off -Wall -Wextra -Wconversion -Werror \
    -D_DEFAULT_SOURCE -DCL_TARGET_OPENCL_VERSION=120 -Iinclude -Isrc -Itests -isystem "$scratch/include"

libraries=/usr/lib/$(gcc -print-multiarch)
# Without a platform, no other OpenCL function is called.
mapfile -t unreached < <(nm --undefined-only --format=just-symbols "$scratch"/*.o | grep '^cl[A-Z]' | sort -u |
    grep -vx clGetPlatformIDs)
unreached+=(pthread_attr_setaffinity_np arc4random_buf gnu_dev_{makedev,major,minor})
unreached+=(__{fprintf,strncpy,strcat,longjmp}_chk)
unreached=("${unreached[@]/%/=__unreached}")
# link PROGRAM OBJECT...
link() {
    musl-gcc -static -o "$scratch/$1" "${@:2}" "$scratch"/src-{base,opencl,formats,core,algo,api,graph,kernels}-*.o \
        "$scratch"/tests-ports-*.o "$libraries"/lib{lz4,zstd}.a "$(gcc -print-file-name=libgomp.a)" \
        "${unreached[@]/#/-Wl,--defsym=}"
}
link threads "$scratch"/tests-{threads,plain,support}-*.o
link soak "$scratch"/tests-{soak,plain,support}-*.o
link grapnel "$scratch"/src-{cli,io,output}-*.o "$libraries"/lib{jansson,png16,archive,z,zstd,lzma,bz2,lz4,nettle}.a

export GRAPNEL_DEVICE=cpu OMP_NUM_THREADS=3 OMP_WAIT_POLICY=passive
"$scratch/threads" cpu
"$scratch/soak" cpu 20000
"$scratch/grapnel" convert gen:kron:12 "$scratch/graph.mtx.gz" >/dev/null
for analysis in bfs sssp components pagerank clustering kcore; do
    "$scratch/grapnel" $analysis "$scratch/graph.mtx.gz" --output "$scratch/there.csv" >/dev/null
    "$build/bin/grapnel" $analysis "$scratch/graph.mtx.gz" --output "$scratch/here.csv" >/dev/null
    cmp "$scratch"/{here,there}.csv
done
echo "musl: the command agrees"
