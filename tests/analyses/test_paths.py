import random
from itertools import pairwise

import networkx as nx
import pytest

COLUMNS = {"bfs": "level", "sssp": "distance"}
searches = pytest.mark.parametrize("search", COLUMNS)


def length_of(search):
    return lambda u, v, edge: 1 if search == "bfs" else edge.get("weight", 1)


def check_tree(search, graph, rows, expected):
    """Every row has the expected distance, and its parents lead to a source along edges of that length."""
    assert {row["vertex"]: float(row[COLUMNS[search]]) for row in rows} == expected
    tree = nx.DiGraph((row["parent"], row["vertex"]) for row in rows if row["parent"] != row["vertex"])
    assert nx.is_directed_acyclic_graph(tree)
    assert all(expected[u] + length_of(search)(u, v, graph[u][v]) == expected[v] for u, v in tree.edges)
    assert all(expected[row["vertex"]] == 0 for row in rows if row["parent"] == row["vertex"])


def check_route(grapnel, search, graph, source, target):
    report, rows = grapnel(search, graph, "--source", source, "--target", target)
    distances = nx.single_source_dijkstra_path_length(graph, source, weight=length_of(search))
    path = report["path"]
    assert report["distance"] == distances[target]
    assert (path[0], path[-1]) == (source, target)
    assert sum(length_of(search)(u, v, graph[u][v]) for u, v in pairwise(path)) == distances[target]
    check_tree(search, graph, rows, {v: d for v, d in distances.items() if d <= distances[target]})


def busiest(graph, count):
    return sorted(graph, key=lambda v: -len(graph[v]))[:count]


@searches
def test_several_sources(grapnel, seeded, search):
    sources = [*busiest(seeded, 2), "v79"]
    report, rows = grapnel(search, seeded, *(f"--source={v}" for v in [*sources, "v79"]))
    assert report["sources"] == 3
    expected = nx.multi_source_dijkstra_path_length(seeded, sources, weight=length_of(search))
    check_tree(search, seeded, rows, expected)


@searches
def test_target(grapnel, seeded, search):
    [source] = busiest(seeded, 1)
    reached = list(nx.bfs_tree(seeded, source))
    check_route(grapnel, search, seeded, source, reached[len(reached) // 3])


@searches
def test_depth_and_reverse(grapnel, seeded, search):
    [source] = busiest(seeded, 1)
    _, rows = grapnel(search, seeded, "--source", source, "--depth", 2, "--reverse")
    near = nx.ego_graph(seeded.reverse() if seeded.is_directed() else seeded, source, 2)
    check_tree(search, near, rows, nx.single_source_dijkstra_path_length(near, source, weight=length_of(search)))


def test_cutoff(grapnel, seeded):
    [source] = busiest(seeded, 1)
    _, rows = grapnel("sssp", seeded, "--source", source, "--cutoff", 4)
    check_tree("sssp", seeded, rows, nx.single_source_dijkstra_path_length(seeded, source, cutoff=4))


@pytest.mark.parametrize("unit", [1, 0.25])
def test_negative_weights_and_cycles_of_length_zero(grapnel, seeded, unit):
    draw = random.Random(1)
    height = {v: draw.randrange(9) for v in seeded}
    graph = seeded.to_directed()
    for u, v, edge in graph.edges(data=True):
        edge["weight"] = unit * (edge["weight"] // 3 + height[v] - height[u])
    [source] = busiest(graph, 1)
    _, rows = grapnel("sssp", graph, "--source", source)
    check_tree("sssp", graph, rows, nx.single_source_bellman_ford_path_length(graph, source))


@searches
def test_real(grapnel, emails, search):
    draw = random.Random(1)
    graph = nx.DiGraph((u, v, {"weight": draw.randrange(20)}) for u, v in emails.edges)
    check_route(grapnel, search, graph, "0", "900")


@searches
def test_a_target_out_of_reach_is_no_failure(grapnel, search):
    graph = nx.DiGraph([("ann", "bob"), ("cy", "bob")])
    report, _ = grapnel(search, graph, "--source", "ann", "--target", "cy")
    assert (report["distance"], report["path"]) == (None, [])
    words = [search, *grapnel.save(graph), "--source", "ann", "--target"]
    assert "the target cannot be reached" in grapnel.run(*words, "cy").stdout
    assert "there is no vertex 'dee' to be the target" in grapnel.run(*words, "dee").stderr
