import networkx as nx
import pytest


def column(rows, name, kind=int):
    return {row["vertex"]: kind(row[name]) for row in rows}


def simple(graph):
    undirected = nx.Graph(graph)
    undirected.remove_edges_from(list(nx.selfloop_edges(undirected)))
    return undirected


def check_strong_components(grapnel, graph):
    report, rows = grapnel("strong-components", graph)
    expected = list(nx.strongly_connected_components(graph.to_directed()))
    groups = nx.utils.groups(column(rows, "component", str))
    assert set(map(frozenset, groups.values())) == set(map(frozenset, expected))
    assert (report["components"], report["largest"]) == (len(expected), max(map(len, expected)))


def check_degrees(grapnel, graph):
    report, rows = grapnel("degrees", graph)
    assert column(rows, "degree") == dict(graph.degree)
    assert column(rows, "strength", float) == dict(graph.degree(weight="weight"))
    directed = graph.to_directed()
    assert column(rows, "in_degree") == dict(directed.in_degree)
    assert column(rows, "out_degree") == dict(directed.out_degree)
    assert column(rows, "in_strength", float) == dict(directed.in_degree(weight="weight"))
    assert column(rows, "out_strength", float) == dict(directed.out_degree(weight="weight"))
    assert report["max_degree"] == max(degree for _, degree in graph.degree)
    assert report["isolated_vertices"] == nx.number_of_isolates(graph)


def check_triangles_and_cores(grapnel, graph, k):
    plain = simple(graph)
    report, rows = grapnel("triangles", graph)
    triangles = nx.triangles(plain)
    assert column(rows, "triangles") == triangles
    assert report["triangles"] == sum(triangles.values()) // 3
    assert report["transitivity"] == pytest.approx(nx.transitivity(plain))
    assert column(grapnel("kcore", graph)[1], "core") == nx.core_number(plain)
    rows = grapnel("ktruss", graph, "--k", k)[1]
    truss = {frozenset((row["source"], row["target"])) for row in rows}
    assert truss == set(map(frozenset, nx.k_truss(plain, k).edges))


def test_seeded(grapnel, seeded):
    check_strong_components(grapnel, seeded)
    check_degrees(grapnel, seeded)
    check_triangles_and_cores(grapnel, seeded, 3)


def test_real(grapnel, emails):
    check_strong_components(grapnel, emails)
    check_degrees(grapnel, emails)
    check_triangles_and_cores(grapnel, emails, 6)
    assert grapnel("spanning-forest", emails)[0]["edges"] == len(nx.minimum_spanning_tree(simple(emails)).edges)


@pytest.mark.parametrize("greatest", [False, True])
def test_spanning_forest(grapnel, seeded, greatest):
    report, rows = grapnel("spanning-forest", seeded, *(["--greatest"] if greatest else []))
    both_ways = nx.MultiGraph(list(seeded.edges(data=True)))
    expected = (nx.maximum_spanning_tree if greatest else nx.minimum_spanning_tree)(both_ways)
    assert (report["weight_sum"], report["edges"]) == (expected.size("weight"), expected.size())
    assert nx.is_forest(nx.MultiGraph([(row["source"], row["target"]) for row in rows]))
    assert sum(int(row["weight"]) for row in rows) == report["weight_sum"]
    for row in rows:
        assert {"weight": int(row["weight"])} in both_ways[row["source"]][row["target"]].values()


def test_repeated_edges(grapnel):
    graph = nx.MultiDiGraph([("ann", "bob", {"weight": weight}) for weight in (2, -7, 1)])
    assert grapnel("spanning-forest", graph)[0]["weight_sum"] == -7
    assert grapnel("spanning-forest", graph, "--greatest")[0]["weight_sum"] == 2
    assert grapnel("spanning-forest", graph, "--greatest", "--repeats", "last")[0]["weight_sum"] == 1
    assert column(grapnel("degrees", graph)[1], "out_strength", float) == {"ann": -4, "bob": 0}
