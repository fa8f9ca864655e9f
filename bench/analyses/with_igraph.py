"""igraph's methods. Only its PageRank has threads."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import igraph
import numpy as np

from .catalog import Fetch, Library, given, triangles_from
from .graphs import RADIUS, SAMPLE, SEARCHES, STEPS, Graph

# The methods of the base class return plain lists, where those of Graph go on to build Python objects.
Base = igraph.GraphBase


@dataclass
class Loaded:
    graph: Any
    edges: list[tuple[int, int]]
    weights: list[float]
    members: list[int]
    partition: list[int]


def load(graph: Graph) -> Loaded:
    sources, targets, weights = graph.edges
    edges = list(zip(sources.tolist(), targets.tolist()))
    built = igraph.Graph(graph.size, edges, directed=graph.is_directed)
    built.is_simple()  # igraph remembers this, and its methods then need not find it out.
    return Loaded(built, edges, weights.tolist(), graph.members.tolist(), graph.partition.tolist())


def with_copy(loaded: Loaded) -> Loaded:
    """igraph also remembers that a graph is connected, and would then give its components without a search."""
    return replace(loaded, graph=loaded.graph.copy())


LIBRARY = Library("igraph", load, with_copy, describe=lambda: str(igraph.__version__))
offers = LIBRARY.offers


def both_ways(betweenness: list[float]) -> Fetch:
    """igraph counts an undirected pair once, by halving the sum."""
    return partial(np.multiply, betweenness, 2)


@offers("bfs")
def distances(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.distances(graph.starts[:SEARCHES]))


@offers("sssp")
def dijkstra(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.distances(graph.starts[:SEARCHES], weights=g.weights, algorithm="dijkstra"))


@offers("route")
def shortest_path(g: Loaded, graph: Graph) -> Fetch:
    edges = g.graph.get_shortest_path(*graph.starts[:2], weights=g.weights, output="epath", algorithm="dijkstra")
    return lambda: sum(g.weights[edge] for edge in edges)


@offers("pagerank", parallel=True)
def prpack(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.pagerank())


@offers("eigenvector")
def eigenvector_centrality(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.eigenvector_centrality())


@offers("hits")
def authority_score(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.authority_score())


@offers("betweenness")
def betweenness(g: Loaded, graph: Graph) -> Fetch:
    return both_ways(g.graph.betweenness(sources=graph.starts[:SAMPLE]))


@offers("betweenness-weighted")
def betweenness_by_length(g: Loaded, graph: Graph) -> Fetch:
    return both_ways(g.graph.betweenness(sources=graph.starts[:SAMPLE], weights=g.weights))


@offers("betweenness-edges")
def edge_betweenness(g: Loaded, graph: Graph) -> Fetch:
    return both_ways(g.graph.edge_betweenness(sources=graph.starts[:SAMPLE]))


@offers("closeness")
def closeness_of_sources(g: Loaded, graph: Graph) -> Fetch:
    """It makes the same searches, and is spared a Python object for each distance."""
    g.graph.harmonic_centrality(graph.starts[:SAMPLE])
    return None


@offers("closeness-weighted")
def closeness_of_sources_by_length(g: Loaded, graph: Graph) -> Fetch:
    g.graph.harmonic_centrality(graph.starts[:SAMPLE], weights=g.weights)
    return None


@offers("components", "strong-components", "largest-component")
def connected_components(g: Loaded, graph: Graph) -> Fetch:
    return given(Base.connected_components(g.graph, "strong"))


@offers("spanning-forest")
def spanning_tree(g: Loaded, graph: Graph) -> Fetch:
    edges = g.graph.spanning_tree(g.weights, return_tree=False)
    return lambda: graph.edges[2][edges].sum()


@offers("degrees")
def degree(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.degree())


@offers("strengths")
def strength(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.strength(weights=g.weights))


@offers("triangles")
def transitivity(g: Loaded, graph: Graph) -> Fetch:
    return partial(triangles_from, g.graph.transitivity_undirected(mode="zero"), graph)


@offers("clustering")
def local_transitivity(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.transitivity_local_undirected(mode="zero"))


@offers("kcore")
def coreness(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.coreness())


@offers("leiden")
def leiden(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.community_leiden("modularity").membership)


@offers("leiden")
def leiden_once(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.community_leiden("modularity", n_iterations=1).membership)


@offers("louvain")
def multilevel(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.community_multilevel().membership)


@offers("labels")
def label_propagation(g: Loaded, graph: Graph) -> Fetch:
    """Its vertices change in turns, and so end with other labels."""
    Base.community_label_propagation(g.graph)
    return None


@offers("modularity")
def modularity(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.modularity(g.partition))


@offers("similarity")
def similarity_jaccard(g: Loaded, graph: Graph) -> Fetch:
    return given(g.graph.similarity_jaccard(pairs=g.edges, loops=False))


@offers("subgraph")
def induced_subgraph(g: Loaded, graph: Graph) -> Fetch:
    part = g.graph.induced_subgraph(g.members)
    return lambda: 2 * part.ecount()


@offers("ego-network")
def neighborhood(g: Loaded, graph: Graph) -> Fetch:
    return partial(len, g.graph.neighborhood(graph.starts[0], RADIUS))


@offers("walks")
def one_long_walk(g: Loaded, graph: Graph) -> Fetch:
    """It takes as many steps as all the walks, without the cost of a call for each."""
    return given([g.graph.random_walk(graph.starts[0], STEPS * len(graph.starts))])
