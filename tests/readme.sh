#!/bin/bash
# Usage: tests/readme.sh BUILD_DIR
# Installs a finished build in a new home, and runs the README's program and its lines as they stand.
set -euo pipefail
readme=$(cd "$(dirname "$0")/.." && pwd)/README.md
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
cmake --install "${1:?which build?}" --prefix ~/.local >/dev/null
cd ~

block() {
    awk -v fence='```' -v language="$1" '$0 == fence { is_inside = 0 } is_inside; $0 == fence language { is_inside = 1 }' "$readme"
}

block c >paths.c
block sh | bash -e >output
grep -x '2 paths of two edges lead from 0 to 3' output
[ "$(wc -l <scores.csv)" -eq 65537 ]
