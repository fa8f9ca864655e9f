"""The analyses, how their answers are judged, and how a library offers its methods for them."""

from dataclasses import dataclass, field
from typing import Any, Callable, Optional

import numpy as np

from .graphs import Array, Graph

# A method does the timed work, and returns a function that fetches the answer afterwards. It returns None if
# its answer is to another question of the same cost, such as that from sources of the peer's own choice.
Fetch = Optional[Callable[[], Any]]
Call = Callable[[Any, Graph], Fetch]


@dataclass(frozen=True)
class Method:
    analysis: str
    name: str
    call: Call
    is_parallel: bool


@dataclass
class Library:
    """Neither `load`, which runs once for a graph, nor `prepare`, which runs before each call, is timed."""

    name: str
    load: Callable[[Graph], Any]
    prepare: Callable[[Any], Any] = lambda loaded: loaded
    describe: Callable[[], str] = lambda: ""
    is_peer: bool = True
    methods: list[Method] = field(default_factory=list)

    def offers(self, *analyses: str, parallel: bool = False) -> Callable[[Call], Call]:
        def add(call: Call) -> Call:
            self.methods += [Method(analysis, call.__name__, call, parallel) for analysis in analyses]
            return call

        return add


# ---- Digests, which make the answers of different libraries comparable


def as_given(graph: Graph, answer: Any) -> Array:
    return answer


def distances(graph: Graph, answer: Array) -> Array:
    """Libraries mark a vertex that was not reached by infinity, by the greatest double, or by NaN."""
    return np.where(answer < 1e300, answer, -1)


def least_members(graph: Graph, labels: Array) -> Array:
    _, first, label = np.unique(labels, return_index=True, return_inverse=True)
    return first[label]


def commonest(graph: Graph, labels: Array) -> Array:
    """Marks the vertices that have the commonest label. A vertex without a label has NaN."""
    labels = least_members(graph, np.where(np.isnan(labels), -1 - np.arange(graph.size), labels))
    return labels == np.bincount(labels).argmax()


def unit_length(graph: Graph, scores: Array) -> Array:
    return scores / np.linalg.norm(scores)


def eigenvalue(graph: Graph, scores: Array) -> Array:
    """Rayleigh's quotient is greatest for the right vector, even where there are several."""
    return scores @ (graph.pattern @ scores) / (scores @ scores)


def singular_value(graph: Graph, authorities: Array) -> Array:
    return np.linalg.norm(graph.pattern @ authorities) / np.linalg.norm(authorities)


def modularity(graph: Graph, labels: Array) -> Array:
    labels = labels.astype(np.int32)
    inside = np.mean(np.repeat(labels, graph.degrees) == labels[graph.matrix.indices])
    return inside - np.sum((np.bincount(labels, graph.degrees) / graph.matrix.nnz) ** 2)


def steps_along_edges(graph: Graph, walks: Array) -> Array:
    walks = walks.astype(np.int32)
    return np.count_nonzero(graph.matrix[walks[:, :-1].ravel(), walks[:, 1:].ravel()])


def harmonic_sums(searches: Array) -> Array:
    """Sums 1 / distance down each column, which a peer's searches leave to the caller."""
    searches = np.asarray(searches, float)
    return np.sum(1 / np.where((searches > 0) & (searches < 1e300), searches, np.inf), axis=0)


def triangles_from(closed_share: Array, graph: Graph) -> Array:
    """Takes the transitivity, or each vertex's clustering coefficient."""
    return np.round(np.sum(closed_share * (graph.degrees * (graph.degrees - 1.0))) / 6)


def given(answer: Any) -> Fetch:
    return lambda: answer


def labels_of(parts: Any, size: int) -> Array:
    labels = np.full(size, np.inf)
    for label, part in enumerate(parts):
        labels[list(part)] = label
    return labels


@dataclass(frozen=True)
class Analysis:
    digest: Callable[[Graph, Array], Array] = as_given
    tolerance: float = 1e-9  # This is a share of the answer's greatest value, or of 1 for a quality below that.
    is_quality: bool = False  # The digest is one number, in which Grapnel may exceed a peer.
    is_directed: bool = False

    def agrees(self, ours: Array, theirs: Array) -> bool:
        if ours.shape != theirs.shape:
            return False
        if self.is_quality:
            return bool(theirs - ours <= self.tolerance * max(theirs, 1))
        return bool(np.all(np.abs(theirs - ours) <= self.tolerance * np.abs(theirs).max(initial=0)))


ANALYSES = {
    "bfs": Analysis(distances),
    "sssp": Analysis(distances),
    "route": Analysis(),
    "pagerank": Analysis(tolerance=1e-4, is_directed=True),
    "eigenvector": Analysis(eigenvalue, 1e-6, is_quality=True),
    "katz": Analysis(unit_length, 1e-6),
    "hits": Analysis(singular_value, 1e-6, is_quality=True, is_directed=True),
    "betweenness": Analysis(),
    "betweenness-weighted": Analysis(),
    "betweenness-edges": Analysis(),
    "closeness": Analysis(),
    "closeness-weighted": Analysis(),
    "components": Analysis(least_members),
    "strong-components": Analysis(least_members, is_directed=True),
    "spanning-forest": Analysis(),
    "degrees": Analysis(),
    "strengths": Analysis(),
    "triangles": Analysis(),
    "clustering": Analysis(),
    "kcore": Analysis(),
    "ktruss": Analysis(),
    "leiden": Analysis(modularity, 0.02, is_quality=True),
    "louvain": Analysis(modularity, 0.02, is_quality=True),
    "labels": Analysis(),
    "modularity": Analysis(tolerance=1e-6),
    "similarity": Analysis(),
    "most-similar": Analysis(),
    "subgraph": Analysis(),
    "ego-network": Analysis(),
    "largest-component": Analysis(commonest),
    "walks": Analysis(steps_along_edges),
    "sampling": Analysis(),
}
