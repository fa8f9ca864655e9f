"""Checks the answers, and sets Grapnel's times against the fastest peer's."""

import statistics
from dataclasses import dataclass, field
from typing import Any, Optional

from .catalog import ANALYSES, modularity
from .contest import Trial


@dataclass(frozen=True)
class Ratio:
    value: float
    is_lower_bound: bool

    def __str__(self) -> str:
        return f"{'>' if self.is_lower_bound else ''}{figure(self.value)}"


@dataclass
class Match:
    """The trials of one analysis on one graph, with the verdict on their answers."""

    analysis: str
    graph: str
    ours: dict[str, Trial]
    peers: list[Trial]
    checked_by: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)

    def fastest_peer(self) -> Optional[Trial]:
        """There is none if the budget has cost a peer its turn."""
        timed = [peer for peer in self.peers if peer.state in ("done", "timed out")]
        if not timed or any(peer.state == "skipped" for peer in self.peers):
            return None
        return min(timed, key=lambda peer: peer.seconds)

    def ratio(self, device: str) -> Optional[Ratio]:
        ours, peer = self.ours[device], self.fastest_peer()
        if self.faults or not peer or ours.state != "done":
            return None
        return Ratio(peer.seconds / ours.seconds, peer.state == "timed out")


def figure(value: float) -> str:
    return f"{value:.2g}" if value < 9.95 else f"{value:.0f}"


def title(trial: Trial) -> str:
    return f"{trial.library} {trial.method}" if trial.is_peer else f"Grapnel on {trial.library}"


def judge(match: Match) -> None:
    """Holds each device's answer against the peers' and the earlier devices'. It keeps only single numbers."""
    witnesses = [peer for peer in match.peers if peer.answer is not None]
    match.checked_by = list(map(title, witnesses))
    for ours in match.ours.values():
        if ours.state in ("failed", "timed out"):
            match.faults.append(f"{title(ours)} {ours.state}. {ours.detail}")
        elif ours.state == "done":
            for other in witnesses:
                if not ANALYSES[match.analysis].agrees(ours.answer, other.answer):
                    match.faults.append(f"{title(ours)} disagrees with {title(other)}.")
            witnesses.append(ours)
    for trial in witnesses:
        trial.answer = float(trial.answer) if trial.answer.ndim == 0 else None


def judged_matches(trials: list[Trial]) -> list[Match]:
    matches: dict[tuple[str, str], Match] = {}
    for trial in trials:
        match = matches.setdefault((trial.analysis, trial.graph), Match(trial.analysis, trial.graph, {}, []))
        if trial.is_peer:
            match.peers.append(trial)
        else:
            match.ours[trial.library] = trial
    for match in matches.values():
        judge(match)
    return list(matches.values())


def failures(matches: list[Match]) -> list[str]:
    lines = []
    for match in matches:
        of_peers = [f"{title(peer)} failed. {peer.detail}" for peer in match.peers if peer.state == "failed"]
        lines += [f"FAILED: {match.analysis} on {match.graph}: {fault}" for fault in match.faults + of_peers]
    return lines


# ---- Tables

Row = list[Match]


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    print(f"\n| {' | '.join(heading)} |\n|{'---|' * len(heading)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def ratio_cells(row: Row, device: str) -> list[str]:
    ratios = [match.ratio(device) for match in row]
    cells = [
        "FAILED" if match.faults else f"{ratio}{'' if match.checked_by else '?'}" if ratio else "-"
        for match, ratio in zip(row, ratios)
    ]
    found = [ratio for ratio in ratios if ratio]
    if not found:
        return [*cells, "-", "-"]
    mean = statistics.geometric_mean(ratio.value for ratio in found)
    is_bound = any(ratio.is_lower_bound for ratio in found)
    return [*cells, str(Ratio(mean, is_bound)), str(min(found, key=lambda ratio: ratio.value))]


def milliseconds(trial: Optional[Trial]) -> str:
    if not trial or trial.state in ("skipped", "failed"):
        return trial.state if trial else "-"
    time = f"{'>' if trial.state == 'timed out' else ''}{figure(trial.seconds * 1e3)}"
    if trial.is_peer:
        return f"{time} {trial.library}"
    return f"{time} ({figure(trial.first_seconds * 1e3)})" if trial.first_seconds else time


def modularities(match: Match) -> str:
    ours: Any = min((trial.answer for trial in match.ours.values() if trial.answer is not None), default=None)
    best: Any = max((trial.answer for trial in match.peers if trial.answer is not None), default=None)
    return " / ".join("-" if value is None else f"{value:.4f}" for value in (ours, best))


def print_report(matches: list[Match]) -> None:
    graphs = list(dict.fromkeys(match.graph for match in matches))
    rows = {name: row for name in ANALYSES if (row := [match for match in matches if match.analysis == name])}
    trials = [trial for match in matches for trial in (*match.ours.values(), *match.peers)]
    print(", ".join(dict.fromkeys(f"{trial.library}: {trial.detail}" for trial in trials if trial.state == "done")))
    for device in matches[0].ours:
        ratios = [[name, *ratio_cells(row, device)] for name, row in rows.items()]
        print_table([f"fastest peer / {device}", *graphs, "geometric mean", "least"], ratios)
    print("\nA ratio with > is a lower bound. One with ? had no peer's answer to be checked against.")
    for device in matches[0].ours:
        times = [[name, *(milliseconds(match.ours[device]) for match in row)] for name, row in rows.items()]
        print_table([f"ms on {device} (first call)", *graphs], times)
    times = [[name, *(milliseconds(match.fastest_peer()) for match in row)] for name, row in rows.items()]
    print_table(["ms of the fastest peer", *graphs], times)
    qualities = [[name, *map(modularities, row)] for name, row in rows.items() if ANALYSES[name].digest is modularity]
    if qualities:
        print_table(["modularity of Grapnel / the best peer", *graphs], qualities)
    if skipped := sum(trial.state == "skipped" for trial in trials):
        print(f"\nThe budget was spent before {skipped} of {len(trials)} trials.")
    for line in failures(matches):
        print(f"\n{line}")
