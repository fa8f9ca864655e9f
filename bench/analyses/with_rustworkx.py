"""rustworkx's methods. Its betweenness and closeness take no sample of sources, and so are left out."""

import math
from functools import partial
from typing import Any

import numpy as np
import rustworkx as rx

from .catalog import Fetch, Library, labels_of, triangles_from
from .graphs import MAX_ITERATIONS, SEARCHES, STEPS, TOLERANCE, Array, Graph


def load(graph: Graph) -> Any:
    network = rx.PyDiGraph() if graph.is_directed else rx.PyGraph()
    network.add_nodes_from(range(graph.size))
    network.extend_from_weighted_edge_list(zip(*(column.tolist() for column in graph.edges)))
    return network


LIBRARY = Library("rustworkx", load, describe=lambda: str(rx.__version__))
offers = LIBRARY.offers


def to_array(mapping: Any, graph: Graph) -> Array:
    array = np.full(graph.size, np.inf)
    array[list(mapping.keys())] = list(mapping.values())
    return array


def stopping(graph: Graph, norm: int) -> dict[str, float]:
    """rustworkx holds the sum of the changes against its tolerance times the number of vertices."""
    return {"tol": TOLERANCE / math.pow(graph.size, 1 / norm), "max_iter": MAX_ITERATIONS}


@offers("bfs")
def bfs_layers(g: Any, graph: Graph) -> Fetch:
    searches = [rx.bfs_layers(g, [source]) for source in graph.starts[:SEARCHES]]
    return lambda: [labels_of(layers, graph.size) for layers in searches]


@offers("sssp")
def dijkstra(g: Any, graph: Graph) -> Fetch:
    searches = {source: rx.dijkstra_shortest_path_lengths(g, source, float) for source in graph.starts[:SEARCHES]}
    return lambda: [to_array({source: 0, **lengths}, graph) for source, lengths in searches.items()]


@offers("route")
def dijkstra_to_goal(g: Any, graph: Graph) -> Fetch:
    source, target = graph.starts[:2]
    lengths = rx.dijkstra_shortest_path_lengths(g, source, float, goal=target)
    return lambda: lengths[target]


@offers("pagerank")
def pagerank(g: Any, graph: Graph) -> Fetch:
    return partial(to_array, rx.pagerank(g, **stopping(graph, norm=1)), graph)


@offers("eigenvector")
def eigenvector_centrality(g: Any, graph: Graph) -> Fetch:
    return partial(to_array, rx.eigenvector_centrality(g, **stopping(graph, norm=2)), graph)


@offers("katz")
def katz_centrality(g: Any, graph: Graph) -> Fetch:
    return partial(to_array, rx.katz_centrality(g, graph.alpha, tol=TOLERANCE, max_iter=MAX_ITERATIONS), graph)


@offers("hits")
def hits(g: Any, graph: Graph) -> Fetch:
    _, authorities = rx.hits(g, max_iter=MAX_ITERATIONS)
    return partial(to_array, authorities, graph)


@offers("components", "largest-component")
def connected_components(g: Any, graph: Graph) -> Fetch:
    return partial(labels_of, rx.connected_components(g), graph.size)


@offers("strong-components")
def strongly_connected_components(g: Any, graph: Graph) -> Fetch:
    return partial(labels_of, rx.strongly_connected_components(g), graph.size)


@offers("spanning-forest", parallel=True)
def minimum_spanning_edges(g: Any, graph: Graph) -> Fetch:
    edges = rx.minimum_spanning_edges(g, float)
    return lambda: sum(weight for _, _, weight in edges)


@offers("degrees")
def degree_centrality(g: Any, graph: Graph) -> Fetch:
    shares = rx.degree_centrality(g)
    return lambda: to_array(shares, graph) * (graph.size - 1)


@offers("triangles", parallel=True)
def transitivity(g: Any, graph: Graph) -> Fetch:
    return partial(triangles_from, rx.transitivity(g), graph)


@offers("kcore", parallel=True)
def core_number(g: Any, graph: Graph) -> Fetch:
    return partial(to_array, rx.core_number(g), graph)


@offers("subgraph")
def subgraph(g: Any, graph: Graph) -> Fetch:
    part = g.subgraph(graph.members)
    return lambda: 2 * part.num_edges()


@offers("walks")
def one_long_walk(g: Any, graph: Graph) -> Fetch:
    walk = rx.generate_random_path(g, graph.starts[0], STEPS * len(graph.starts), seed=1)
    return lambda: [list(walk)]
