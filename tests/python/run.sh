#!/bin/bash
# Usage: tests/python/run.sh BUILD_DIR
# Installs a finished build, builds SuiteSparse's two Python bindings against its GraphBLAS root as
# docs/porting.md says, and runs their tests and those of python-graphblas on the CPU. The tests that fail
# must be exactly those that docs/porting.md explains.
set -euo pipefail
build=$(realpath "${1:?which build?}")
here=$(cd "$(dirname "$0")" && pwd)
"$here/../../scripts/install-packages" python3 python3-venv python3-dev libgraphblas-dev
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT
cd "$scratch"
python=$scratch/venv/bin/python
unset LD_LIBRARY_PATH
export GRAPNEL_DEVICE=cpu OMP_WAIT_POLICY=passive PYTHONHASHSEED=0 PYTHONPATH=$here PYTHONDONTWRITEBYTECODE=1

fail() {
    echo "python: $1" >&2
    exit 1
}

# must_refuse PATTERN COMMAND...
must_refuse() {
    local output
    if output=$("${@:2}" 2>&1) || ! grep -q -- "$1" <<<"$output"; then fail "did not fail with \"$1\": ${*:2}"; fi
    echo "canary caught: $1"
}

# pip_install SETUPTOOLS_VERSION ARGUMENT...: the two bindings need different versions of setuptools.
pip_install() {
    local pins=$scratch/constraints-$1.txt
    { cat "$here/constraints.txt" && echo "setuptools==$1"; } >"$pins"
    # The bindings only pass calls on, so optimising them is wasted time. GCC 14 makes these warnings errors.
    CFLAGS="-O0 -g0 $(printf -- '-Werror=%s ' implicit incompatible-pointer-types int-conversion return-type)" \
        GraphBLAS_ROOT=$root LDFLAGS=-Wl,-rpath,$root/lib PIP_CONSTRAINT=$pins PIP_BUILD_CONSTRAINT=$pins \
        "$python" -m pip install --quiet --disable-pip-version-check --no-compile --no-cache-dir \
        --no-binary suitesparse-graphblas "${@:2}"
}

# expect_binding VERSION
expect_binding() {
    "$python" -c 'import suitesparse_graphblas as binding
print("version", binding.__version__, open("/proc/self/maps").read(), sep="\n")' >loaded
    if grep -q '/libgraphblas' loaded; then fail "the binding loaded SuiteSparse"; fi
    grep -qF "$scratch/prefix/lib/libgrapnel.so" loaded || fail "the binding did not load the installed Grapnel"
    grep -qxF "$1" loaded || fail "the binding is not of version $1"
}

# run_tests LOG ARGUMENT...: the verdict comes from the log.
run_tests() {
    "$python" -m pytest -p no:cacheprovider --quiet --tb=short -rfE --pyargs "${@:2}" >"$1" 2>&1 || true
    tail -n 1 "$1"
}

# expect_passes LEAST LOG
expect_passes() {
    local passes
    passes=$(tail -n 1 "$2" | grep -oP '\d+(?= passed)') || passes=0
    [ "$passes" -ge "$1" ] || { tail -n 100 "$2" && fail "too few tests passed: $passes of at least $1"; }
}

# expect_documented_failures LOG...
expect_documented_failures() {
    diff <(sed -n '/^## python-graphblas/,/^## /p' "$here/../../docs/porting.md" |
        grep -oP '^\| `test_[^|]*' | grep -oP 'test_\w+' | sort) \
        <(cat "$@" | grep -oP '^(FAILED|ERROR) (\S*::)?\K\S+' | sort) >difference && return
    cat "$@"
    sed -n 's/^</documented, but did not fail:/p; s/^>/failed, but is not documented:/p' difference
    exit 1
}

cmake --install "$build" --prefix "$scratch/prefix" >/dev/null
root=$scratch/prefix/lib/grapnel
/usr/bin/python3 -m venv venv
pip_install 84.2.1 --no-deps --target "$scratch/binding-10" suitesparse-graphblas==10.5.1.1 &
pip_install 73.0.1 python-graphblas numba scipy pandas networkx pytest
wait $!

LD_PRELOAD=libgraphblas.so must_refuse 'loaded SuiteSparse' expect_binding 9.4.5.0
expect_binding 9.4.5.0
run_tests graphblas.log graphblas -p fixed_options &
"$python" "$here/forked_workers.py"

export PYTHONPATH=$scratch/binding-10
expect_binding 10.5.1.1
run_tests binding.log suitesparse_graphblas.tests
# test_run_doctests stops at the first example that expects SuiteSparse's own words. These are all the others.
run_tests examples.log suitesparse_graphblas.api --doctest-modules -o doctest_optionflags=ELLIPSIS \
    -k 'not (print or global_get_string or global_option_get_char or grb_type_set_int32)'
wait $!

must_refuse 'too few tests passed' expect_passes 680 binding.log
must_refuse 'not documented: test_canary' expect_documented_failures ./*.log <(echo 'FAILED a.py::test_canary')
expect_documented_failures graphblas.log binding.log examples.log
expect_passes 680 graphblas.log
expect_passes 19 binding.log
expect_passes 300 examples.log
echo "python: both bindings build on Grapnel, and only the documented tests fail"
