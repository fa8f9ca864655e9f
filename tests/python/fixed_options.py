"""A pytest plugin that fixes the options and the seeds that python-graphblas's tests would draw at random."""

import itertools
import random

import numpy
import pytest


def pytest_addoption(parser):
    parser.addoption("--backend", default="suitesparse")
    for switch in "--randomly", "--blocking", "--record", "--mapnumpy", "--runslow":
        parser.addoption(switch, action="store_true")


@pytest.fixture(autouse=True)
def fixed_seeds(monkeypatch):
    new_generator, seeds = numpy.random.default_rng, itertools.count()
    monkeypatch.setattr(
        numpy.random, "default_rng", lambda seed=None: new_generator(next(seeds) if seed is None else seed)
    )
    random.seed(0)
