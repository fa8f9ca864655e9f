import random

import igraph
import networkx as nx
import pytest


def parts_of(rows):
    parts = {}
    for row in rows:
        parts.setdefault(row["community"], set()).add(row["vertex"])
    return list(parts.values())


def check_report(graph, report, rows, **how):
    parts = parts_of(rows)
    assert (report["communities"], report["largest"]) == (len(parts), max(map(len, parts)))
    assert report["modularity"] == pytest.approx(nx.community.modularity(graph, parts, **how), abs=1e-12)
    return parts


@pytest.mark.parametrize(("method", "resolution"), [("leiden", 1), ("leiden", 2.5), ("louvain", 0.7)])
def test_seeded(grapnel, seeded, method, resolution):
    report, rows = grapnel("communities", seeded, "--method", method, "--resolution", resolution)
    parts = check_report(seeded, report, rows, resolution=resolution)
    peer = nx.community.louvain_communities(seeded, resolution=resolution, seed=1)
    assert report["modularity"] > nx.community.modularity(seeded, peer, resolution=resolution) - 0.02
    undirected = seeded.to_undirected()
    assert all(nx.is_connected(undirected.subgraph(part)) for part in parts)


def test_labels_ignore_the_weights(grapnel, seeded):
    seeded.add_edge("v1", "v2", weight=-1)
    report, rows = grapnel("communities", seeded, "--method", "labels")
    check_report(seeded, report, rows, weight=None)


def check_beside_igraph(grapnel, graph):
    report, rows = grapnel("communities", graph)
    check_report(graph, report, rows)
    random.seed(1)
    assert report["modularity"] > 0.99 * igraph.Graph.from_networkx(graph).community_leiden("modularity").modularity


def test_real(grapnel, emails, friends):
    check_beside_igraph(grapnel, friends)
    check_beside_igraph(grapnel, emails.to_undirected())
    check_report(emails, *grapnel("communities", emails))


@pytest.mark.parametrize("leaves", [1, 2, 5, 1000])
def test_a_star_is_not_split(grapnel, leaves):
    assert grapnel("communities", nx.star_graph(leaves))[0]["communities"] == 1


def write_partition(grapnel, lines):
    path = grapnel.folder / "partition.csv"
    path.write_text("who,team\n" + "".join(f"{vertex},{team}\n" for vertex, team in lines))
    return path


def test_a_partition_is_measured(grapnel, seeded):
    teams = {vertex: ["red", "v3", "7"][k % 3] for k, vertex in enumerate(seeded)}
    report, rows = grapnel("communities", seeded, "--partition", write_partition(grapnel, teams.items()))
    parts = check_report(seeded, report, rows)
    assert [len({teams[vertex] for vertex in part}) for part in parts] == [1, 1, 1]


@pytest.mark.parametrize(
    ("lines", "fault"),
    [
        ([(0, 5)], "vertex '1' has no community"),
        ([(0, 5), (1, 5), (1, 6)], "vertex '1' is in two communities"),
        ([(0, 5), (1, 5), (9, 5)], "no vertex '9'"),
    ],
)
def test_a_wrong_partition_is_refused(grapnel, lines, fault):
    partition = write_partition(grapnel, lines)
    done = grapnel.run("communities", *grapnel.save(nx.path_graph(2)), "--partition", partition)
    assert done.returncode != 0
    assert fault in done.stderr


def test_a_partition_in_json_lines_is_refused(grapnel):
    done = grapnel.run("communities", *grapnel.save(nx.path_graph(2)), "--partition", "teams.jsonl")
    assert done.returncode == 2
    assert "not JSON Lines" in done.stderr
