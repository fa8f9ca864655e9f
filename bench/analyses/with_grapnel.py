"""Grapnel's method for each analysis. The other libraries' methods give their answers in the same form."""

import math
from ctypes import byref, c_bool, c_double, c_int, c_size_t, c_uint64, c_void_p
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from .binding import Grapnel, index_list, options, pointer
from .catalog import Fetch, Library
from .graphs import LABEL_ROUNDS, MATCHES, MAX_ITERATIONS, QUERIES, RADIUS, SAMPLE, SEARCHES, STEPS, TOLERANCE, Graph

LIBRARY = Library("grapnel", load=lambda graph: graph, is_peer=False)
offers = partial(LIBRARY.offers, parallel=True)
NO, YES = c_bool(False), c_bool(True)


def on_device(folder: Path, device: str) -> Library:
    grapnel = Grapnel(folder, device)
    return replace(LIBRARY, name=device, prepare=grapnel.prepare, describe=grapnel.device_name)


def vector(g: Grapnel, function: str, *arguments: Any) -> Fetch:
    return partial(g.to_array, g.result("Vector", function, *arguments))


def entries(g: Grapnel, function: str, *arguments: Any) -> Fetch:
    return partial(g.count, "GrB_Matrix_nvals", g.result("Matrix", function, *arguments))


def edge_values(g: Grapnel, function: str, *arguments: Any) -> Fetch:
    matrix = g.result("Matrix", function, *arguments)

    def fetch() -> Any:
        rows, columns, values = g.to_tuples(matrix)
        return values[rows > columns]

    return fetch


# ---- Paths


@offers("bfs")
def bfs(g: Grapnel, graph: Graph) -> Fetch:
    levels = [g.result("Vector", "gn_bfs", None, g.A, c_uint64(source)) for source in graph.starts[:SEARCHES]]
    return lambda: [g.to_array(level) for level in levels]


@offers("sssp")
def sssp(g: Grapnel, graph: Graph) -> Fetch:
    found = [g.result("Vector", "gn_sssp", g.A, c_uint64(source)) for source in graph.starts[:SEARCHES]]
    return lambda: [g.to_array(distance) for distance in found]


@offers("route")
def route(g: Grapnel, graph: Graph) -> Fetch:
    source, target = graph.starts[:2]
    limits = options(target=c_uint64(target), depth=c_uint64(-1), cutoff=c_double(math.inf), reverse=NO)
    parent = c_void_p()
    distance = g.result("Vector", "gn_sssp_from", byref(parent), g.A, *index_list([source]), limits)
    g.results.append(("Vector", parent))
    g.result("Vector", "gn_route", parent, c_uint64(target))
    return lambda: g.to_array(distance)[target]


# ---- Centrality


def spectral(graph: Graph) -> Any:
    stopping = {"tolerance": c_double(TOLERANCE), "max_iterations": c_uint64(MAX_ITERATIONS)}
    for_katz = {"alpha": c_double(graph.alpha), "beta": c_double(1), "betas": c_void_p()}
    return options(**stopping, start=c_void_p(), weighted=NO, normalized=YES, **for_katz)


def sample(graph: Graph) -> tuple[Any, c_uint64]:
    return index_list(graph.starts[:SAMPLE])


def harmonic(weighted: c_bool) -> Any:
    return options(weighted=weighted, outward=NO, harmonic=YES, is_sample=NO, within_reach=NO)


@offers("pagerank")
def pagerank(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_pagerank", None, g.A, None)


@offers("eigenvector")
def eigenvector(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_eigenvector", None, g.A, spectral(graph))


@offers("katz")
def katz(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_katz", None, g.A, spectral(graph))


@offers("hits")
def hits(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_hits", None, None, g.A, spectral(graph))


@offers("betweenness")
def betweenness(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_betweenness", g.A, *sample(graph))


@offers("betweenness-weighted")
def betweenness_by_length(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_vertex_betweenness", g.A, *sample(graph), options(scale=c_int(0), weighted=YES, endpoints=NO))


@offers("betweenness-edges")
def edge_betweenness(g: Grapnel, graph: Graph) -> Fetch:
    return edge_values(g, "gn_edge_betweenness", g.A, *sample(graph), None)


@offers("closeness")
def closeness(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_closeness", g.A, *sample(graph), harmonic(weighted=NO))


@offers("closeness-weighted")
def closeness_by_length(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_closeness", g.A, *sample(graph), harmonic(weighted=YES))


# ---- Structure


@offers("components")
def components(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_components", g.A)


@offers("strong-components")
def strong_components(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_strong_components", g.A)


@offers("spanning-forest")
def spanning_forest(g: Grapnel, graph: Graph) -> Fetch:
    forest = g.result("Matrix", "gn_spanning_forest", g.A, NO)
    return lambda: g.to_tuples(forest)[2].sum() / 2


@offers("degrees")
def degrees(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_degrees", None, None, g.A, NO)


@offers("strengths")
def strengths(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_degrees", None, None, g.A, YES)


@offers("triangles")
def triangle_count(g: Grapnel, graph: Graph) -> Fetch:
    return partial(int, g.count("gn_triangle_count", g.A))


@offers("clustering")
def clustering(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_clustering_coefficient", g.A)


@offers("kcore")
def kcore(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_kcore", g.A)


@offers("ktruss")
def ktruss(g: Grapnel, graph: Graph) -> Fetch:
    return entries(g, "gn_ktruss", g.A, c_uint64(4))


# ---- Communities

LOUVAIN = options(method=c_int(1), resolution=c_double(1), seed=c_uint64(1), iterations=c_uint64(1), weighted=NO)


@offers("leiden")
def leiden(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_communities", g.A, None)


@offers("louvain")
def louvain(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_communities", g.A, LOUVAIN)


@offers("labels")
def label_propagation(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_label_propagation", None, g.A, c_uint64(LABEL_ROUNDS))


@offers("modularity")
def modularity(g: Grapnel, graph: Graph) -> Fetch:
    value = c_double()
    g.call("gn_modularity", byref(value), g.A, g.partition, c_double(1), NO)
    return lambda: value.value


# ---- Similarity, subgraphs and walks

EGO = options(radius=c_double(RADIUS), weighted=NO, neighbours=c_int(1))
WALK = options(
    steps=c_uint64(STEPS), walks_per_start=c_uint64(1), seed=c_uint64(1), weighted=NO, p=c_double(1), q=c_double(1)
)
FANOUTS = np.array([10, 10], np.uint64)


@offers("similarity")
def similarity(g: Grapnel, graph: Graph) -> Fetch:
    return edge_values(g, "gn_similarity", g.A, None, None)


@offers("most-similar")
def most_similar(g: Grapnel, graph: Graph) -> Fetch:
    best = g.result("Matrix", "gn_most_similar", g.A, c_uint64(MATCHES), *index_list(graph.starts[:QUERIES]), None)
    return lambda: np.sort(g.to_tuples(best)[2])


@offers("subgraph")
def subgraph(g: Grapnel, graph: Graph) -> Fetch:
    return entries(g, "gn_subgraph", g.A, g.members)


@offers("ego-network")
def ego_network(g: Grapnel, graph: Graph) -> Fetch:
    members = g.result("Vector", "gn_ego_network", g.A, c_uint64(graph.starts[0]), EGO)
    return partial(g.count, "GrB_Vector_nvals", members)


@offers("largest-component")
def largest_component(g: Grapnel, graph: Graph) -> Fetch:
    return vector(g, "gn_largest_component", g.A)


@offers("walks")
def random_walks(g: Grapnel, graph: Graph) -> Fetch:
    walks = g.result("Matrix", "gn_random_walks", g.A, *index_list(graph.starts), WALK)
    return lambda: g.to_tuples(walks)[2].reshape(-1, STEPS + 1)


@offers("sampling")
def sample_neighbours(g: Grapnel, graph: Graph) -> Fetch:
    hops = pointer(FANOUTS), c_size_t(len(FANOUTS))
    return entries(g, "gn_sample_neighbours", g.A, *index_list(graph.starts[:QUERIES]), *hops, c_uint64(1))
