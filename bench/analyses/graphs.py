"""The graphs, and the choices that every contestant shares. They are made once, and passed on in files."""

import pickle
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph, linalg

Array = Any

SEARCHES = 2  # These run one after another, each from a source of its own.
SAMPLE = 16  # Betweenness and closeness have this many sources.
QUERIES = 1024  # This many vertices ask for their best matches, or draw neighbours.
MATCHES = 10
STEPS = 20
RADIUS = 2
LABEL_ROUNDS = 10
TOLERANCE = 1e-9
MAX_ITERATIONS = 100_000


@dataclass
class Graph:
    """A weighted graph without self-loops, whose `matrix` is SciPy's CSR with sorted rows."""

    matrix: Any
    is_directed: bool
    starts: list[int]  # These are a sixteenth of the largest component, in random order.
    members: Array  # These are a random half of the vertices.
    alpha: float  # Katz's factor is half of the greatest that converges.

    @property
    def size(self) -> int:
        return int(self.matrix.shape[0])

    @property
    def degrees(self) -> Array:
        return np.diff(self.matrix.indptr)

    @property
    def partition(self) -> Array:
        return np.arange(self.size) // 64

    @cached_property
    def pattern(self) -> Any:
        return sparse.csr_array((np.ones(self.matrix.nnz), self.matrix.indices, self.matrix.indptr), self.matrix.shape)

    @cached_property
    def edges(self) -> tuple[Array, Array, Array]:
        """The sources, targets and weights, in row order. An undirected edge is listed from its greater end."""
        entries = self.matrix.tocoo()
        kept = slice(None) if self.is_directed else entries.row > entries.col
        return entries.row[kept], entries.col[kept], entries.data[kept]


@dataclass(frozen=True)
class GraphFile:
    name: str
    is_directed: bool
    path: Path

    def write(self, graph: Graph) -> None:
        with self.path.open("wb") as file:
            pickle.dump(graph, file, pickle.HIGHEST_PROTOCOL)

    def read(self) -> Graph:
        with self.path.open("rb") as file:
            graph: Graph = pickle.load(file)
        return graph


def like_generated(matrix: Any) -> Any:
    """Drops the directions and self-loops, and draws weights from 1 to 255, so that every peer takes the graph."""
    matrix.data[:] = 1
    lower = sparse.tril(matrix + matrix.T, -1, format="csr")
    lower.data = np.random.default_rng(1).integers(1, 256, lower.nnz).astype(float)
    return (lower + lower.T).tocsr().sorted_indices()


def undirected_and_directed(matrix: Any) -> tuple[Graph, Graph]:
    """The directed graph keeps each entry of the symmetric matrix with a chance of 0.8."""
    random = np.random.default_rng(2)
    size = matrix.shape[0]
    _, component = csgraph.connected_components(matrix, connection="strong")
    largest = np.flatnonzero(component == np.bincount(component).argmax())
    starts = random.permutation(largest)[: max(SAMPLE, len(largest) // 16)].tolist()
    if len(starts) < SAMPLE:
        raise ValueError(f"its largest component has fewer than {SAMPLE} vertices")
    members = np.flatnonzero(random.random(size) < 0.5)
    pattern = Graph(matrix, False, starts, members, 0).pattern
    alpha = 0.5 / linalg.eigsh(pattern, 1, which="LA", tol=0.01, v0=np.ones(size))[0][0]
    thinned = matrix.copy()
    thinned.data[random.random(matrix.nnz) >= 0.8] = 0
    thinned.eliminate_zeros()
    return Graph(matrix, False, starts, members, alpha), Graph(thinned, True, starts, members, alpha)
