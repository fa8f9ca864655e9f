"""Forked workers compute with a matrix that they inherit, and send their results back as pickles."""

import multiprocessing

import graphblas
import numpy

SIDE = 300
cells = numpy.random.default_rng(1).integers(-20, 5, (SIDE, SIDE)).clip(0)
matrix = graphblas.Matrix.from_dense(cells, missing_value=0)


def scaled_square(factor):
    return (factor * (matrix @ matrix).new()).new()


def check(result, factor):
    assert numpy.array_equal(result.to_dense(0), factor * cells @ cells)


# The parent's threads have run before the fork, and run again after it.
check(scaled_square(1), 1)
with multiprocessing.get_context("fork").Pool(2) as pool:
    for factor in range(2, 6):
        check(pool.apply_async(scaled_square, [factor]).get(timeout=60), factor)
check(scaled_square(6), 6)
print("python: forked workers agree with NumPy")
