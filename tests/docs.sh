#!/bin/bash
# Usage: tests/docs.sh BUILD_DIR
# Each block of C in docs/ must be an excerpt of a program in examples/, or for architecture.md of a file in
# src/. Each of those programs must compile, and find its own results right. The canaries come first.
set -euo pipefail
libraries=$(realpath "${1:?which build?}")/lib
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# check_page PAGE FOLDER
check_page() {
    local sources
    mapfile -t sources < <(find "$2" -name '*.[ch]' -o -name '*.cl' -o -name '*.clh')
    awk -v page="$1" -f tests/excerpts.awk "${sources[@]}" "$1"
}

run_example() {
    "${CC:-cc}" -std=c11 -Wall -Wextra -Werror -Iinclude "$1" -o "$scratch/example" \
        -L"$libraries" -Wl,-rpath,"$libraries" -lgrapnel_io -lgrapnel -lOpenCL || return
    (cd examples && GRAPNEL_DEVICE=cpu timeout 300 "$scratch/example" >/dev/null) ||
        { echo "$1: it failed, or its results are wrong" && return 1; }
}

# must_catch WORDS COMMAND...
must_catch() {
    if "${@:2}" >"$scratch/log" 2>&1 || ! grep -qF "$1" "$scratch/log"; then
        cat "$scratch/log"
        echo "docs: did not fail with \"$1\": ${*:2}" && exit 1
    fi
    echo "canary caught: $1"
}

sed 's/gn_sssp(&distance/gn_sssp(distance/' docs/algorithms.md >"$scratch/stale.md"
must_catch 'is in no source' check_page "$scratch/stale.md" examples
echo '    GrB_finalize();' >"$scratch/unfenced.md"
must_catch 'outside a fence' check_page "$scratch/unfenced.md" examples
sed 's/undirected = true/undirected = false/' examples/roads.c >"$scratch/wrong.c"
must_catch 'results are wrong' run_example "$scratch/wrong.c"

status=0
for page in docs/*.md; do
    case $page in
    docs/architecture.md) check_page "$page" src || status=1 ;;
    *) check_page "$page" examples || status=1 ;;
    esac
done
for example in examples/*.c; do
    run_example "$example" || status=1
done
[ $status -eq 0 ] && echo "docs: every block of C is an excerpt, and every example runs"
