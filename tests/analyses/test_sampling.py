import csv
import itertools
from collections import Counter

import networkx as nx
import pytest


def weights_of(graph):
    return {(u, v): weight for u, v, weight in graph.to_directed().edges(data="weight", default=1)}


def check_subgraph(grapnel, graph, expected, *options):
    listed = grapnel.folder / "kept.txt"
    report, rows = grapnel("subgraph", graph, *options, "--output-vertices", listed)
    assert {(row["source"], row["target"]): float(row["weight"]) for row in rows} == weights_of(expected)
    assert set(listed.read_text().split()) - {"vertex"} == set(expected)
    assert report["subgraph_vertices"] == len(expected)


def largest_component(graph):
    return graph.subgraph(max(nx.connected_components(graph.to_undirected(as_view=True)), key=len))


def test_seeded_subgraphs(grapnel, seeded):
    members = [f"v{k}" for k in range(0, 80, 2)]
    path = grapnel.folder / "members.txt"
    path.write_text("\n".join(members))
    check_subgraph(grapnel, seeded, seeded.subgraph(members), "--members", path)
    check_subgraph(grapnel, seeded, largest_component(seeded), "--largest-component")
    check_subgraph(grapnel, seeded, nx.ego_graph(seeded, "v3", 2), "--ego", "v3", "--radius", 2)
    check_subgraph(grapnel, seeded, nx.ego_graph(seeded, "v3", undirected=True), "--ego", "v3", "--neighbours", "all")
    check_subgraph(grapnel, seeded, nx.ego_graph(seeded, "v3", 5, distance="weight"), "--ego", "v3", "--distance", 5)


def test_real_subgraphs(grapnel, emails):
    check_subgraph(grapnel, emails, largest_component(emails), "--largest-component")
    check_subgraph(grapnel, emails, nx.ego_graph(emails, "5"), "--ego", "5")


@pytest.mark.parametrize("name", ["part.grb", "part.mtx", "part.tsv.gz"])
def test_a_subgraph_reads_back(grapnel, name):
    part = grapnel.folder / name
    assert grapnel.run("subgraph", *grapnel.save(nx.path_graph(20)), part, "--ego", 10).returncode == 0
    done = grapnel.run("convert", part, "-", "--output-format", "csv", "--drop-vertices")
    first = 1 if name.endswith(".mtx") else 9
    edges = {(int(row["source"]) - first, int(row["target"]) - first) for row in csv.DictReader(done.stdout.split())}
    assert edges == {(0, 1), (1, 0), (1, 2), (2, 1)}


def walks_in(rows):
    return [[row["vertex"] for row in walk] for _, walk in itertools.groupby(rows, key=lambda row: row["walk"])]


def test_seeded_walks(grapnel, seeded):
    options = ["--steps", 9, "--walks", 2, "--p", 2, "--q", 0.5]
    report, rows = grapnel("walks", seeded, *options)
    walks = walks_in(rows)
    assert [walk[0] for walk in walks] == 2 * sorted(seeded)
    assert all(nx.is_path(seeded, walk) and (len(walk) == 10 or not seeded[walk[-1]]) for walk in walks)
    assert report["steps"] == len(rows) - len(walks)
    assert grapnel("walks", seeded, *options)[1] == rows != grapnel("walks", seeded, *options, "--seed", 2)[1]


def test_a_long_walk_visits_vertices_by_their_strength(grapnel):
    graph = nx.les_miserables_graph()
    _, rows = grapnel("walks", graph, "--source", "Valjean", "--steps", 100_000)
    visits = Counter(row["vertex"] for row in rows)
    expected = {vertex: strength / 2 / graph.size("weight") for vertex, strength in graph.degree(weight="weight")}
    assert {vertex: visits[vertex] / len(rows) for vertex in graph} == pytest.approx(expected, abs=0.005)


def test_real_sample(grapnel, emails):
    _, rows = grapnel("walks", emails, "--source", "0", "--fanout", "5,3")
    assert all(emails.has_edge(row["source"], row["target"]) for row in rows)
    reached = {row["target"] for row in rows if row["hop"] == "1"} - {"0"}
    expected = Counter({("0", "1"): 5, **{(vertex, "2"): min(3, len(emails[vertex])) for vertex in reached}})
    assert Counter((row["source"], row["hop"]) for row in rows) == expected


def test_an_ego_network_has_one_limit(grapnel):
    limits = ["--ego", 0, "--radius", 1, "--distance", 5]
    done = grapnel.run("subgraph", *grapnel.save(nx.path_graph(3)), *limits, "--output", "-")
    assert done.returncode == 2
    assert "--radius or --distance, not both" in done.stderr


def test_an_unknown_member_keeps_its_accents(grapnel):
    members = grapnel.folder / "members.txt"
    members.write_text("id\nZoë\n", encoding="utf-8")
    done = grapnel.run("subgraph", *grapnel.save(nx.path_graph("ab")), "--members", members, "--output", "-")
    assert done.returncode == 1
    assert "no vertex 'Zoë'" in done.stderr
