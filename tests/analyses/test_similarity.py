import math

import networkx as nx
import pytest


def simple(graph):
    result = nx.Graph(graph)
    result.remove_edges_from(list(nx.selfloop_edges(result)))
    return result


def expected_scores(graph, measure, pairs):
    if measure in ("jaccard", "adamic-adar"):
        index = nx.jaccard_coefficient if measure == "jaccard" else nx.adamic_adar_index
        return {(u, v): score for u, v, score in index(graph, pairs)}
    mean = min if measure == "overlap" else lambda x, y: math.sqrt(x * y)
    return {(u, v): len(nx.common_neighbors(graph, u, v)) / (mean(len(graph[u]), len(graph[v])) or 1) for u, v in pairs}


def scores_in(rows):
    return {(row["source"], row["target"]): float(row["score"]) for row in rows}


def check_edges(grapnel, graph, measure):
    report, rows = grapnel("similarity", graph, "--measure", measure)
    scores = scores_in(rows)
    assert report["pairs"] == len(scores) == graph.number_of_edges() - nx.number_of_selfloops(graph)
    assert all(graph.has_edge(*pair) for pair in scores)
    assert scores == pytest.approx(expected_scores(simple(graph), measure, scores), abs=1e-10)
    assert report["top"][0]["score"] == max(scores.values())


@pytest.mark.parametrize("measure", ["jaccard", "overlap", "cosine", "adamic-adar"])
def test_seeded_edges(grapnel, seeded, measure):
    check_edges(grapnel, seeded, measure)


def test_real_edges(grapnel, emails):
    check_edges(grapnel, emails, "jaccard")


@pytest.mark.parametrize("header", ["", "source,target\n"])
def test_pairs_of_a_file(grapnel, seeded, header):
    pairs = [("v79", "v78"), *((f"v{k}", f"v{3 * k + 1}") for k in range(20))]
    path = grapnel.folder / "pairs.csv"
    path.write_text(header + "".join(f"{u},{v}\n" for u, v in pairs))
    _, rows = grapnel("similarity", seeded, "--pairs", path)
    assert scores_in(rows) == pytest.approx(expected_scores(simple(seeded), "jaccard", pairs))


def test_an_unknown_id_is_named(grapnel):
    path = grapnel.folder / "pairs.txt"
    path.write_text("0 1\n1 77\n")
    done = grapnel.run("similarity", *grapnel.save(nx.path_graph(3)), "--pairs", path)
    assert done.returncode == 1
    assert "no vertex '77'" in done.stderr


def check_candidates(grapnel, graph, measure, sources):
    named = [word for source in sources for word in ("--source", source)]
    report, rows = grapnel("similarity", graph, "--measure", measure, "--candidates", 4, *named)
    graph = simple(graph)
    for u in sources or graph:
        pairs = [(u, v) for v in nx.descendants_at_distance(graph, u, 2)]
        expected = expected_scores(graph, measure, pairs)
        found = scores_in(row for row in rows if row["source"] == u)
        assert list(found.values()) == pytest.approx(sorted(expected.values(), reverse=True)[:4])
        assert found == pytest.approx({pair: expected[pair] for pair in found})
    assert len({frozenset((pair["source"], pair["target"])) for pair in report["top"]}) == 10


def test_seeded_candidates(grapnel, seeded):
    check_candidates(grapnel, seeded, "cosine", [])


def test_real_candidates(grapnel, friends):
    check_candidates(grapnel, friends, "adamic-adar", ["0", "107", "1000", "4038"])
