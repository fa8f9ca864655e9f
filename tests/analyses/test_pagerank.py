import networkx as nx
import pytest


def check_scores(grapnel, graph):
    _, rows = grapnel("pagerank", graph)
    expected = nx.pagerank(graph, tol=1e-13, max_iter=1000)
    assert {row["vertex"]: float(row["score"]) for row in rows} == pytest.approx(expected, abs=1e-8)


def test_seeded(grapnel, seeded):
    check_scores(grapnel, seeded)


def test_real(grapnel, emails):
    check_scores(grapnel, emails)


@pytest.mark.parametrize(("weight", "fault"), [(float("inf"), "the weight inf"), (-2, "a negative weight")])
def test_a_refused_edge_is_named_by_its_ids(grapnel, weight, fault):
    graph = nx.DiGraph([("zed", "bob", {"weight": 1}), ("bob", "cy", {"weight": weight})])
    done = grapnel.run("pagerank", *grapnel.save(graph))
    assert done.returncode != 0
    assert f"the edge from bob to cy has {fault}" in done.stderr
