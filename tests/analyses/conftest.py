"""These tests run the command beside NetworkX and igraph. GRAPNEL_COMMAND names the command."""

import csv
import json
import os
import random
import subprocess
from pathlib import Path

import networkx as nx
import pytest


class Command:
    def __init__(self, folder):
        self.folder = folder

    def run(self, *words):
        return subprocess.run(
            [os.environ["GRAPNEL_COMMAND"], *map(str, words)], capture_output=True, text=True, check=False
        )

    def save(self, graph):
        """Writes the graph, and returns the words that load it with its isolated vertices."""
        edges, vertices = self.folder / "edges.csv", self.folder / "vertices.txt"
        lines = [f"{u},{v},{weight!r}\n" for u, v, weight in graph.edges(data="weight", default=1)]
        edges.write_text("source,target,weight\n" + "".join(lines))
        vertices.write_text("".join(f"{vertex}\n" for vertex in graph))
        return [edges, "--vertices", vertices, *([] if graph.is_directed() else ["--undirected"])]

    def __call__(self, analysis, graph, *options):
        """Returns the JSON report and the rows of the output table."""
        table = self.folder / "table.csv"
        done = self.run(analysis, *self.save(graph), *options, "--json", "--output", table)
        assert done.returncode == 0, done.stderr
        with table.open(newline="") as file:
            return json.loads(done.stdout), list(csv.DictReader(file))


@pytest.fixture
def grapnel(tmp_path):
    return Command(tmp_path)


@pytest.fixture(params=[(1, nx.Graph), (2, nx.DiGraph), (3, nx.Graph), (4, nx.DiGraph)], ids=str)
def seeded(request):
    """A graph with self-loops, isolated vertices and tied weights. Its ids are strings."""
    seed, kind = request.param
    draw = random.Random(seed)
    graph = kind()
    graph.add_nodes_from(f"v{k}" for k in range(80))
    graph.add_edge("v0", "v0", weight=2)
    for _ in range(90 * seed):
        graph.add_edge(f"v{draw.randrange(75)}", f"v{draw.randrange(75)}", weight=draw.randint(1, 4))
    return graph


def real_graph(name, kind):
    folder = os.environ.get("GRAPNEL_TEST_GRAPHS")
    if not folder:
        pytest.skip("GRAPNEL_TEST_GRAPHS names no folder of real graphs")
    return nx.read_edgelist(Path(folder) / name, create_using=kind)


@pytest.fixture(scope="session")
def emails():
    return real_graph("email-Eu-core.txt.gz", nx.DiGraph)


@pytest.fixture(scope="session")
def friends():
    return real_graph("facebook_combined.txt", nx.Graph)
