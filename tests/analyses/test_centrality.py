import networkx as nx
import pytest

WEIGHTS = pytest.mark.parametrize("weight", [None, "weight"])


def scores(grapnel, analysis, graph, *options, weight=None):
    report, rows = grapnel(analysis, graph, *options, *(["--weighted"] if weight else []))
    assert report["weights_used"] == bool(weight)
    return {row["vertex"]: float(row["score"]) for row in rows}


@WEIGHTS
def test_eigenvector(grapnel, seeded, weight):
    expected = nx.eigenvector_centrality(seeded, weight=weight, tol=1e-12, max_iter=10000)
    assert scores(grapnel, "eigenvector", seeded, weight=weight) == pytest.approx(expected, abs=1e-6)


@WEIGHTS
def test_katz(grapnel, seeded, weight):
    expected = nx.katz_centrality_numpy(seeded, 0.03, weight=weight)
    assert scores(grapnel, "katz", seeded, "--alpha=0.03", weight=weight) == pytest.approx(expected, abs=1e-8)


def check_hits(grapnel, graph):
    report, rows = grapnel("hits", graph)
    hubs, authorities = nx.hits(graph)
    assert {row["vertex"]: float(row["hub"]) for row in rows} == pytest.approx(hubs, abs=1e-7)
    assert {row["vertex"]: float(row["authority"]) for row in rows} == pytest.approx(authorities, abs=1e-7)
    assert report["converged"]
    assert report["top"][0]["vertex"] == max(authorities, key=authorities.get)


def test_hits(grapnel, seeded):
    check_hits(grapnel, seeded)


@WEIGHTS
def test_closeness(grapnel, seeded, weight):
    def check(expected, *options):
        assert scores(grapnel, "closeness", seeded, *options, weight=weight) == pytest.approx(expected)

    check(nx.closeness_centrality(seeded, distance=weight))
    check(nx.closeness_centrality(seeded.to_directed().reverse(), distance=weight), "--outward")
    check(nx.harmonic_centrality(seeded, distance=weight), "--harmonic")


@WEIGHTS
def test_betweenness(grapnel, seeded, weight):
    def check(expected, *options):
        assert scores(grapnel, "betweenness", seeded, *options, weight=weight) == pytest.approx(expected)

    check(nx.betweenness_centrality(seeded.to_directed(), weight=weight, normalized=False))
    check(nx.betweenness_centrality(seeded, weight=weight, endpoints=True), "--normalized", "--endpoints")


@WEIGHTS
def test_edge_betweenness(grapnel, seeded, weight):
    report, rows = grapnel("betweenness", seeded, "--edges", "--normalized", *(["--weighted"] if weight else []))
    key = tuple if seeded.is_directed() else frozenset
    expected = {key(edge): score for edge, score in nx.edge_betweenness_centrality(seeded, weight=weight).items()}
    assert len(rows) == len(expected)
    assert {key((row["source"], row["target"])): float(row["score"]) for row in rows} == pytest.approx(expected)
    best = report["top"][0]
    assert expected[key((best["source"], best["target"]))] == pytest.approx(max(expected.values()))


def test_real_iterations(grapnel, emails):
    check_hits(grapnel, emails)
    expected = nx.eigenvector_centrality(emails, tol=1e-12)
    assert scores(grapnel, "eigenvector", emails) == pytest.approx(expected, abs=1e-7)
    assert scores(grapnel, "katz", emails, "--alpha=0.01") == pytest.approx(nx.katz_centrality_numpy(emails, 0.01))


def test_real_searches(grapnel, emails):
    sources = list(emails)[:20]
    named = [f"--source={source}" for source in sources]
    expected = nx.betweenness_centrality_subset(emails, sources, list(emails))
    assert scores(grapnel, "betweenness", emails, *named) == pytest.approx(expected)
    exact = scores(grapnel, "closeness", emails)
    assert [exact[vertex] for vertex in sources] == pytest.approx([nx.closeness_centrality(emails, v) for v in sources])


def test_a_sample_estimates_harmonic_closeness(grapnel):
    graph = nx.relabel_nodes(nx.gnm_random_graph(400, 2000, seed=1), str)
    exact = scores(grapnel, "closeness", graph, "--harmonic")
    assert scores(grapnel, "closeness", graph, "--harmonic", "--sample=200") == pytest.approx(exact, rel=0.1)


def test_an_unconverged_iteration_is_announced(grapnel):
    words = grapnel.save(nx.path_graph(30))
    done = grapnel.run("eigenvector", *words, "--iterations=3", "--json")
    assert '"converged": false' in done.stdout.replace('":false', '": false')
    assert "have not converged in 3 iterations" in done.stderr
    done = grapnel.run("katz", *words, "--alpha=1")
    assert done.returncode != 0
    assert "1 / 1.99" in done.stderr


def test_a_length_of_zero_is_named(grapnel):
    graph = nx.DiGraph([("ann", "bob", {"weight": 1}), ("bob", "cy", {"weight": 0})])
    done = grapnel.run("betweenness", *grapnel.save(graph), "--weighted")
    assert done.returncode != 0
    assert "the edge from bob to cy has the weight 0" in done.stderr
