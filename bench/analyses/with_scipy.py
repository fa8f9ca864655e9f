"""SciPy's methods: csgraph, its solvers, whose BLAS has threads, and a few lines of sparse algebra."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import scipy
from scipy import sparse
from scipy.sparse import csgraph, linalg

from .catalog import Fetch, Library, harmonic_sums
from .graphs import MATCHES, QUERIES, RADIUS, SAMPLE, SEARCHES, TOLERANCE, Array, Graph


@dataclass
class Matrices:
    """Each is passed to csgraph as directed, which saves it a transpose."""

    weights: Any
    pattern: Any
    lower: Any


def load(graph: Graph) -> Matrices:
    return Matrices(graph.matrix, graph.pattern, sparse.tril(graph.matrix, format="csr"))


LIBRARY = Library("scipy", load, describe=lambda: str(scipy.__version__))
offers = LIBRARY.offers


def levels(order: Array, parent: Array) -> Array:
    """Finds the depths in a search's tree by pointer jumping."""
    ancestor = np.where(parent < 0, np.arange(len(parent)), parent)
    level = np.where(parent < 0, np.inf, 1.0)
    level[order[0]] = 0
    while np.any(ancestor != ancestor[ancestor]):
        level, ancestor = level + level[ancestor], ancestor[ancestor]
    return level


@offers("bfs")
def breadth_first_order(m: Matrices, graph: Graph) -> Fetch:
    trees = [csgraph.breadth_first_order(m.pattern, source) for source in graph.starts[:SEARCHES]]
    return lambda: [levels(*tree) for tree in trees]


@offers("sssp")
def dijkstra(m: Matrices, graph: Graph) -> Fetch:
    distances = csgraph.dijkstra(m.weights, indices=graph.starts[:SEARCHES])
    return lambda: distances


@offers("eigenvector", parallel=True)
def eigsh(m: Matrices, graph: Graph) -> Fetch:
    _, vectors = linalg.eigsh(m.pattern, 1, which="LA", tol=TOLERANCE, v0=np.ones(graph.size))
    return lambda: vectors[:, 0]


@offers("katz", parallel=True)
def conjugate_gradient(m: Matrices, graph: Graph) -> Fetch:
    system = linalg.LinearOperator(m.pattern.shape, lambda x: x - graph.alpha * (m.pattern @ x), dtype=float)
    scores, _ = linalg.cg(system, np.ones(graph.size), rtol=TOLERANCE)
    return lambda: scores


@offers("hits", parallel=True)
def eigsh_of_square(m: Matrices, graph: Graph) -> Fetch:
    square = linalg.LinearOperator(m.pattern.shape, lambda x: m.pattern.T @ (m.pattern @ x), dtype=float)
    _, vectors = linalg.eigsh(square, 1, which="LA", tol=TOLERANCE, v0=np.ones(graph.size))
    return lambda: vectors[:, 0]


@offers("closeness")
def searches(m: Matrices, graph: Graph) -> Fetch:
    trees = [csgraph.breadth_first_order(m.pattern, source) for source in graph.starts[:SAMPLE]]
    return lambda: harmonic_sums([levels(*tree) for tree in trees])


@offers("closeness-weighted")
def searches_by_length(m: Matrices, graph: Graph) -> Fetch:
    distances = csgraph.dijkstra(m.weights, indices=graph.starts[:SAMPLE])
    return lambda: harmonic_sums(distances)


@offers("components", "strong-components", "largest-component")
def connected_components(m: Matrices, graph: Graph) -> Fetch:
    _, labels = csgraph.connected_components(m.pattern, connection="strong")
    return lambda: labels


@offers("spanning-forest")
def minimum_spanning_tree(m: Matrices, graph: Graph) -> Fetch:
    forest = csgraph.minimum_spanning_tree(m.lower)
    return lambda: forest.sum()


@offers("degrees")
def row_lengths(m: Matrices, graph: Graph) -> Fetch:
    degrees = np.diff(m.pattern.indptr)
    return lambda: degrees


@offers("strengths")
def row_sums(m: Matrices, graph: Graph) -> Fetch:
    strengths = m.weights.sum(axis=1)
    return lambda: strengths


@offers("most-similar")
def two_hop_product(m: Matrices, graph: Graph) -> Fetch:
    sources, degrees, best = graph.starts[:QUERIES], graph.degrees, []
    product = m.pattern[sources] @ m.pattern
    is_candidate = np.ones(graph.size, bool)
    for source, start, end in zip(sources, product.indptr, product.indptr[1:]):
        known = m.pattern.indices[m.pattern.indptr[source] : m.pattern.indptr[source + 1]]
        others, common = product.indices[start:end], product.data[start:end]
        is_candidate[known] = is_candidate[source] = False
        scores = (common / (degrees[source] + degrees[others] - common))[is_candidate[others]]
        is_candidate[known] = is_candidate[source] = True
        best.append(np.partition(scores, -MATCHES)[-MATCHES:] if len(scores) > MATCHES else scores)
    return lambda: np.sort(np.concatenate(best))


@offers("subgraph")
def indexing(m: Matrices, graph: Graph) -> Fetch:
    part = m.weights[graph.members][:, graph.members]
    return lambda: part.nnz


@offers("ego-network")
def limited_dijkstra(m: Matrices, graph: Graph) -> Fetch:
    distances = csgraph.dijkstra(m.pattern, indices=graph.starts[0], limit=RADIUS)
    return lambda: np.isfinite(distances).sum()
