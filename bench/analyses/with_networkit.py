"""NetworKit's methods. Most have threads."""

import os
from dataclasses import dataclass
from typing import Any

import networkit as nk
import numpy as np

from .catalog import Fetch, Library, given, harmonic_sums, triangles_from
from .graphs import LABEL_ROUNDS, SAMPLE, SEARCHES, TOLERANCE, Graph

THREADS = nk.getMaxNumberOfThreads()


@dataclass
class Loaded:
    plain: Any
    weighted: Any
    members: list[int]
    partition: Any


def load(graph: Graph) -> Loaded:
    # OpenMP's threads would not survive the fork that follows.
    nk.setNumberOfThreads(1)
    sources, targets, weights = graph.edges
    tuples = weights, (sources.astype(np.uint64), targets.astype(np.uint64))
    # The edges come in row order, so each list of neighbours is sorted and the ids follow that order.
    plain = nk.GraphFromCoo(tuples, graph.size, directed=graph.is_directed)
    if graph.is_directed:
        return Loaded(plain, None, [], None)
    plain.indexEdges()
    weighted = nk.GraphFromCoo(tuples, graph.size, weighted=True)
    partition = nk.Partition(graph.size, graph.partition.tolist())
    return Loaded(plain, weighted, graph.members.tolist(), partition)


def with_all_threads(loaded: Loaded) -> Loaded:
    nk.setNumberOfThreads(min(THREADS, len(os.sched_getaffinity(0))))
    return loaded


LIBRARY = Library("networkit", load, with_all_threads, describe=lambda: str(nk.__version__))
offers = LIBRARY.offers


def scores(algorithm: Any) -> Fetch:
    algorithm.run()
    return lambda: algorithm.scores()


def labels(algorithm: Any) -> Fetch:
    algorithm.run()
    return lambda: algorithm.getPartition().getVector()


def searches(kind: Any, network: Any, graph: Graph) -> Fetch:
    done = [kind(network, source, storePaths=False).run() for source in graph.starts[:SEARCHES]]
    return lambda: [search.getDistances(asarray=True) for search in done]


def sampled_closeness(network: Any, graph: Graph) -> Fetch:
    done = nk.distance.SPSP(network, graph.starts[:SAMPLE]).run()
    return lambda: harmonic_sums(done.getDistances(asarray=True))


def sampled_betweenness(network: Any) -> Fetch:
    """It draws its own sources. Those are often isolated in a Kronecker graph, which favours it."""
    nk.centrality.EstimateBetweenness(network, SAMPLE, False, True).run()
    return None


@offers("bfs")
def bfs(g: Loaded, graph: Graph) -> Fetch:
    return searches(nk.distance.BFS, g.plain, graph)


@offers("sssp")
def dijkstra(g: Loaded, graph: Graph) -> Fetch:
    return searches(nk.distance.Dijkstra, g.weighted, graph)


@offers("route")
def bidirectional_dijkstra(g: Loaded, graph: Graph) -> Fetch:
    return given(nk.distance.BidirectionalDijkstra(g.weighted, *graph.starts[:2]).run().getDistance())


@offers("pagerank", parallel=True)
def pagerank(g: Loaded, graph: Graph) -> Fetch:
    ranking = nk.centrality.PageRank(g.plain, tol=TOLERANCE, distributeSinks=nk.centrality.SinkHandling.DistributeSinks)
    ranking.norm = nk.centrality.Norm.L1_NORM
    return scores(ranking)


@offers("eigenvector", parallel=True)
def eigenvector_centrality(g: Loaded, graph: Graph) -> Fetch:
    return scores(nk.centrality.EigenvectorCentrality(g.plain, TOLERANCE))


@offers("katz", parallel=True)
def katz_centrality(g: Loaded, graph: Graph) -> Fetch:
    """It iterates another formula, at the same cost for a step."""
    nk.centrality.KatzCentrality(g.plain, graph.alpha, 1, TOLERANCE).run()
    return None


@offers("betweenness", parallel=True)
def estimate_betweenness(g: Loaded, graph: Graph) -> Fetch:
    return sampled_betweenness(g.plain)


@offers("betweenness-weighted", parallel=True)
def estimate_betweenness_by_length(g: Loaded, graph: Graph) -> Fetch:
    return sampled_betweenness(g.weighted)


@offers("closeness", parallel=True)
def some_pairs(g: Loaded, graph: Graph) -> Fetch:
    return sampled_closeness(g.plain, graph)


@offers("closeness-weighted", parallel=True)
def some_pairs_by_length(g: Loaded, graph: Graph) -> Fetch:
    return sampled_closeness(g.weighted, graph)


@offers("components", "largest-component")
def connected_components(g: Loaded, graph: Graph) -> Fetch:
    return labels(nk.components.ConnectedComponents(g.plain))


@offers("components", "largest-component", parallel=True)
def parallel_components(g: Loaded, graph: Graph) -> Fetch:
    return labels(nk.components.ParallelConnectedComponents(g.plain))


@offers("strong-components")
def strong_components(g: Loaded, graph: Graph) -> Fetch:
    return labels(nk.components.StronglyConnectedComponents(g.plain))


@offers("spanning-forest", parallel=True)
def kruskal(g: Loaded, graph: Graph) -> Fetch:
    forest = nk.graph.KruskalMSF(g.weighted)
    forest.run()
    return lambda: forest.getTotalWeight()


@offers("spanning-forest")
def prim(g: Loaded, graph: Graph) -> Fetch:
    forest = nk.graph.PrimMSF(g.weighted)
    forest.run()
    return lambda: forest.getTotalWeight()


@offers("degrees", parallel=True)
def degree_centrality(g: Loaded, graph: Graph) -> Fetch:
    return scores(nk.centrality.DegreeCentrality(g.plain, ignoreSelfLoops=False))


@offers("triangles", parallel=True)
def triangles_by_clustering(g: Loaded, graph: Graph) -> Fetch:
    done = nk.centrality.LocalClusteringCoefficient(g.plain, turbo=True).run()
    return lambda: triangles_from(np.array(done.scores()), graph)


@offers("clustering", parallel=True)
def local_clustering(g: Loaded, graph: Graph) -> Fetch:
    return scores(nk.centrality.LocalClusteringCoefficient(g.plain, turbo=True))


@offers("kcore", parallel=True)
def core_decomposition(g: Loaded, graph: Graph) -> Fetch:
    return scores(nk.centrality.CoreDecomposition(g.plain))


@offers("leiden", parallel=True)
def parallel_leiden(g: Loaded, graph: Graph) -> Fetch:
    return labels(nk.community.ParallelLeiden(g.plain, iterations=1))


@offers("louvain", parallel=True)
def parallel_louvain(g: Loaded, graph: Graph) -> Fetch:
    return labels(nk.community.PLM(g.plain))


@offers("labels", parallel=True)
def label_propagation(g: Loaded, graph: Graph) -> Fetch:
    """Its vertices change in turns, and so end with other labels."""
    nk.community.PLP(g.plain, maxIterations=LABEL_ROUNDS).run()
    return None


@offers("modularity", parallel=True)
def modularity(g: Loaded, graph: Graph) -> Fetch:
    return given(nk.community.Modularity().getQuality(g.partition, g.plain))


@offers("similarity", parallel=True)
def triangle_edge_score(g: Loaded, graph: Graph) -> Fetch:
    """Only the counting of common neighbours is timed."""
    done = nk.sparsification.TriangleEdgeScore(g.plain).run()

    def jaccard() -> Any:
        common, (sources, targets, _) = np.array(done.scores()), graph.edges
        return common / (graph.degrees[sources] + graph.degrees[targets] - common)

    return jaccard


@offers("subgraph")
def subgraph_from_nodes(g: Loaded, graph: Graph) -> Fetch:
    part = nk.graphtools.subgraphFromNodes(g.weighted, g.members)
    return lambda: 2 * part.numberOfEdges()
