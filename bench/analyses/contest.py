"""Runs the trials in processes.

A *holder* is a process that loads a graph into one library, and then forks a child for each batch of trials.
So a trial can be ended at its limit without the graph being loaded again. A child writes the outcome of each
trial to a file, and the first trial without a file is the one that ended the child.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import time
import warnings
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Optional

import numpy as np

from .catalog import ANALYSES, Library, Method
from .graphs import Array, Graph, GraphFile

PROCESSES = multiprocessing.get_context("fork")
MOST_CALLS = 8


@dataclass
class Trial:
    """The state is "skipped", "done", "timed out" or "failed". After a time-out, `seconds` is a lower bound."""

    graph: str
    analysis: str
    library: str
    method: str
    is_peer: bool
    state: str = "skipped"
    seconds: float = 0.0
    first_seconds: Optional[float] = None
    detail: str = ""  # This is a peer's version, the device's name, or the cause of a failure.
    answer: Array = None


@dataclass
class Task:
    """A trial with what its process needs to run it."""

    trial: Trial
    file: GraphFile
    method: int
    outcome: Path
    limit: float
    holder: int = 0


@dataclass(frozen=True)
class Rules:
    limit: float
    seconds: float
    deadline: float
    jobs: int


# ---- In a holder and its children


def time_call(library: Library, method: Method, loaded: Any, graph: Graph, limit: float) -> tuple[float, Any]:
    operand = library.prepare(loaded)
    # The signal's default action ends the process, even inside a library.
    signal.setitimer(signal.ITIMER_REAL, limit)
    start = time.perf_counter()
    fetch = method.call(operand, graph)
    seconds = time.perf_counter() - start
    signal.setitimer(signal.ITIMER_REAL, 0)
    return seconds, fetch


def fewest_calls(library: Library, follows_fork: bool) -> int:
    """A device's early calls wait for its compiler, and the first call after a fork pays for page faults."""
    if not library.is_peer and library.name != "cpu":
        return 4
    return 2 if follows_fork else 1


def measure(task: Task, library: Library, loaded: Any, graph: Graph, rules: Rules, fewest: int) -> None:
    trial, method = task.trial, library.methods[task.method]
    first, fetch = time_call(library, method, loaded, graph, task.limit)
    times = [first]
    while len(times) < fewest or (len(times) < MOST_CALLS and sum(times) < rules.seconds):
        seconds, fetch = time_call(library, method, loaded, graph, 10 * task.limit)
        times.append(seconds)
    if fetch:
        trial.answer = np.asarray(ANALYSES[trial.analysis].digest(graph, np.asarray(fetch(), float)), float)
    trial.state, trial.seconds, trial.first_seconds, trial.detail = "done", min(times), first, library.describe()


def run_batch(batch: list[Task], cores: set[int], library: Library, inputs: dict[GraphFile, Any], rules: Rules) -> None:
    os.sched_setaffinity(0, cores)
    warnings.simplefilter("ignore")
    for task in batch:
        try:
            if time.monotonic() < rules.deadline:
                loaded, graph = inputs[task.file]
                measure(task, library, loaded, graph, rules, fewest_calls(library, task is batch[0]))
        except Exception as error:
            signal.setitimer(signal.ITIMER_REAL, 0)
            task.trial.state, task.trial.detail = "failed", f"{type(error).__name__}: {error}"
        task.outcome.write_bytes(pickle.dumps(task.trial))


def hold(library: Library, files: list[GraphFile], driver: Connection, rules: Rules) -> None:
    # Python's collector would spend a call's time on the lists that were loaded.
    gc.disable()
    graphs = {file: file.read() for file in files}
    inputs = {file: (library.load(graph), graph) for file, graph in graphs.items()}
    driver.send("loaded")
    parent = multiprocessing.parent_process()
    assert parent
    children: dict[Any, Any] = {}
    while parent.sentinel not in (ready := wait([parent.sentinel, driver, *children])):
        for source in ready:
            if source is driver:
                batch, cores = driver.recv()
                child = PROCESSES.Process(target=run_batch, args=(batch, cores, library, inputs, rules))
                child.start()
                children[child.sentinel] = child, cores
            else:
                child, cores = children.pop(source)
                child.join()
                driver.send((cores, child.exitcode))


# ---- In the driver


def collect(batch: list[Task], status: int) -> list[Task]:
    """Records what a child has done, and returns the tasks that it did not reach."""
    for position, task in enumerate(batch):
        if task.outcome.exists():
            vars(task.trial).update(vars(pickle.loads(task.outcome.read_bytes())))
            task.outcome.unlink()
            continue
        if status == -signal.SIGALRM:
            task.trial.state, task.trial.seconds = "timed out", task.limit
        else:
            task.trial.state, task.trial.detail = "failed", f"its process ended with status {status}"
        return batch[position + 1 :]
    return []


class Contest:
    def __init__(self, rules: Rules, scratch: Path) -> None:
        self.rules, self.scratch = rules, scratch
        self.cores = os.sched_getaffinity(0)
        self.holders: list[Any] = []
        self.connections: list[Any] = []
        self.serial: list[Task] = []
        self.batches: list[list[Task]] = []
        self.trials: list[Trial] = []

    def enter(self, library: Library, files: list[GraphFile], analyses: list[str]) -> None:
        """Starts a holder for the library's trials on these graphs, if it has any."""
        # Grapnel's limit only guards against a hang, and leaves the time to compile.
        limit = self.rules.limit if library.is_peer else 60 + self.rules.limit
        serial: list[Task] = []
        parallel: list[Task] = []
        for file in files:
            for index, method in enumerate(library.methods):
                if method.analysis in analyses and ANALYSES[method.analysis].is_directed == file.is_directed:
                    trial = Trial(file.name, method.analysis, library.name, method.name, library.is_peer)
                    task = Task(trial, file, index, self.scratch / f"{len(self.trials)}", limit, len(self.holders))
                    (parallel if method.is_parallel else serial).append(task)
                    self.trials.append(trial)
        if serial or parallel:
            ours, theirs = PROCESSES.Pipe()
            self.holders.append(PROCESSES.Process(target=hold, args=(library, files, theirs, self.rules)))
            self.holders[-1].start()
            theirs.close()
            self.connections.append(ours)
            self.serial += serial
            self.batches.append(parallel)

    def run_side_by_side(self) -> None:
        """Gives each trial a core of its own."""
        waiting, free = self.serial[::-1], sorted(self.cores)[: self.rules.jobs]
        running: dict[int, Task] = {}
        while waiting or running:
            while waiting and free:
                task, core = waiting.pop(), free.pop()
                self.connections[task.holder].send(([task], {core}))
                running[core] = task
            ready: list[Any] = wait(self.connections)
            for connection in ready:
                (core,), status = connection.recv()
                collect([running.pop(core)], status)
                free.append(core)

    def shorten_limit(self, task: Task) -> None:
        """A peer that takes twice as long as another cannot change a ratio."""
        for rival in self.trials:
            is_rival = rival.is_peer and (rival.graph, rival.analysis) == (task.trial.graph, task.trial.analysis)
            if task.trial.is_peer and is_rival and rival.state == "done":
                task.limit = min(task.limit, 2 * rival.seconds + 0.1)

    def run_alone(self, batch: list[Task]) -> None:
        for task in batch:
            self.shorten_limit(task)
        while batch:
            connection = self.connections[batch[0].holder]
            connection.send((batch, self.cores))
            batch = collect(batch, connection.recv()[1])

    def run(self) -> None:
        clock = time.monotonic()

        def report(stage: str) -> None:
            print(f"{time.monotonic() - clock:5.1f} s: {stage}", file=sys.stderr, flush=True)

        for connection in self.connections:
            connection.recv()
        report("loaded the graphs")
        self.run_side_by_side()
        report("timed the methods that have one thread")
        for batch in filter(None, self.batches):
            self.run_alone(batch)
            report(f"timed {batch[0].trial.library} on {', '.join(dict.fromkeys(task.file.name for task in batch))}")

    def close(self) -> None:
        for holder in self.holders:
            holder.kill()
            holder.join()
