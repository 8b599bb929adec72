"""Answers the requests of docs/batch.md with a peer's times."""

from __future__ import annotations

import argparse
import json
import os
import platform
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parclust import Data, Json, vet
from peer import Answer, Peer, Rows, Settings

Phases = dict[str, float]


class Request(NamedTuple):
    data_options: list[str]
    init: str
    settings: Settings


def count(text: str) -> int:
    scale = {"k": 10**3, "m": 10**6, "g": 10**9}.get(text[-1].lower())
    return round(float(text[:-1]) * scale if scale else float(text))


def parse_request(words: list[str]) -> Request:
    """Split a call that parclust has accepted into what concerns the peer, and the data options."""
    parser = argparse.ArgumentParser(allow_abbrev=False, add_help=False, exit_on_error=False)
    parser.add_argument("-k", type=count)
    parser.add_argument("--init", default="kmeans++")
    parser.add_argument("--max-iter", type=count, default=300)
    parser.add_argument("--seed", type=count, default=1)
    parser.add_argument("--threads", type=count, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--runs", type=count, default=1)
    parser.add_argument("--stop", default="labels")
    for only_for_parclust in ("--backend", "--isa", "--method"):
        parser.add_argument(only_for_parclust)
    parser.add_argument("--json", action="store_true")
    options, rest = parser.parse_known_args(words[1:])
    if words[0] != "kmeans" or options.k is None:
        raise ValueError("a peer runs kmeans, and needs -k")
    if options.runs != 1 or options.stop != "labels":
        raise ValueError("a peer has neither --runs nor --stop error")
    settings = Settings(options.k, options.max_iter, options.seed, options.threads)
    return Request([*rest, "-k", str(options.k)], options.init, settings)


def run_once(
    peer: Peer, rows: Rows, start: Rows | None, settings: Settings
) -> tuple[Answer, Phases]:
    """Time one call, in which the peer seeds itself if there is no start."""
    if peer.overwrites_rows:
        rows = rows.copy()
    phases = {}
    began = time.perf_counter()
    if start is None:
        assert peer.seed
        start = peer.seed(rows, settings)
        phases["seed"] = time.perf_counter() - began
    answer = peer.cluster(rows, start, settings)
    phases["cluster"] = time.perf_counter() - began
    return answer, phases


def wake(peer: Peer, threads: int) -> None:
    """Start the peer's threads and lazy imports, for which a long first run would be charged."""
    peer.set_threads(threads)
    rows = np.random.default_rng(0).random((4096, 4), np.float32)
    run_once(peer, rows, rows[:2].copy(), Settings(k=2, max_iterations=1, seed=1, threads=threads))


def measure(peer: Peer, request: Request, data: Data, min_time: float) -> Json:
    settings = request.settings
    n, d = data.rows.shape
    if settings.k > n:
        raise ValueError(f"{n} rows cannot make {settings.k} clusters")
    start = None
    if not (request.init == "kmeans++" and peer.seed):
        start = data.start(settings.k, request.init, settings.seed)
    wake(peer, settings.threads)

    answer, first = run_once(peer, data.rows, start, settings)
    # The first run is a warm-up, unless it alone takes long enough.
    repetitions, spent = ([first], first["cluster"]) if first["cluster"] > min_time else ([], 0.0)
    while spent <= min_time:
        answer, phases = run_once(peer, data.rows, start, settings)
        repetitions.append(phases)
        spent += phases["cluster"]

    times = {phase: [phases[phase] for phases in repetitions] for phase in first}
    score = data.score(answer)
    return {
        "algorithm": "kmeans",
        "n": n,
        "d": d,
        "k": settings.k,
        "ranks": 1,
        "threads": settings.threads,
        "iterations": answer.iterations,
        "all_iterations": answer.iterations,
        "objective": score["objective"],
        "check": {"rows": score["n"], "misassigned": score["misassigned"]},
        "seconds": {phase: statistics.median(values) for phase, values in times.items()},
        "times": times,
    }


def greet(name: str, peer: Peer, greeting: Json) -> Json:
    """parclust's greeting already describes this machine, and the cores that we are bound to."""
    build = {
        "id": f"{name} {peer.version}",
        "commit": "",
        "compiler": f"Python {platform.python_version()}, NumPy {np.__version__}",
        "flags": f"OPENBLAS_CORETYPE={os.environ.get('OPENBLAS_CORETYPE', '')}",
        "mpi": "",
    }
    return {**greeting, "program": name, "version": peer.version, "exact": False, "build": build}


def serve(name: str, peer: Peer, words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog=f"run.py {name}")
    parser.add_argument("command", choices=["batch"])
    parser.add_argument("file", type=Path)
    parser.add_argument("--min-time", type=float, default=0.0)
    parser.add_argument("--dry-run", action="store_true")
    options = parser.parse_args(words)

    try:
        greeting, *replies = vet(options.file)
    except (OSError, RuntimeError) as error:
        parser.exit(1, f"{name}: {error}\n")
    print(json.dumps(greet(name, peer, greeting)), flush=True)
    lines = options.file.read_bytes().split(b"\n")
    data = None
    with tempfile.TemporaryDirectory(prefix="parclust-peer-") as scratch:
        for reply in replies:
            try:
                if "error" not in reply:
                    request = parse_request(json.loads(lines[reply["line"] - 1]))
                if "error" not in reply and not options.dry_run:
                    if data is None or data.options != request.data_options:
                        data = None  # two large tables may not fit at once
                        data = Data(request.data_options, Path(scratch))
                    reply.update(measure(peer, request, data, options.min_time), backend=name)
            except Exception as error:  # whatever a peer raises, the next request still runs
                reply["error"] = f"{name}: {str(error) or type(error).__name__}"
            # A peer's own output might not end its line.
            print("\n" + json.dumps(reply), flush=True)
    return int(any("error" in reply for reply in replies))
