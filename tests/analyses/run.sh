#!/bin/bash
# Usage: tests/analyses/run.sh BUILD_DIR [PYTEST OPTION]...
# Compares the command's analyses with NetworkX and igraph, which it installs in the build's folder.
set -euo pipefail
build=$(realpath "${1:?which build?}")
here=$(cd "$(dirname "$0")" && pwd)
python=$build/analyses-venv/bin/python
"$here/../../scripts/install-packages" python3 python3-venv
[ -x "$python" ] || /usr/bin/python3 -m venv "$build/analyses-venv"
"$python" -m pip install --quiet --disable-pip-version-check --no-compile \
    --constraint "$here/../python/constraints.txt" pytest networkx scipy igraph
GRAPNEL_COMMAND=${GRAPNEL_COMMAND:-$build/bin/grapnel} "$python" -B -m pytest -p no:cacheprovider --quiet "$here" "${@:2}"
