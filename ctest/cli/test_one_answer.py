"""The same checksum on any backend, instruction set, rank count and thread count."""

import shlex

import numpy as np
import pytest

from batches import KERNELS, batch


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems")
    random = np.random.default_rng(5)
    outlier = random.normal(size=(700, 3))
    outlier[350] *= 1e12
    files = {
        "five": random.normal(size=(5, 2)),
        "ties": random.integers(0, 4, (900, 3)),
        "three_distinct": random.integers(0, 3, (200, 1)),
        "outlier": outlier,
        "far_start": random.normal(size=(6, 3)) + 40,
    }
    for name, values in files.items():
        np.savetxt(folder / name, values, delimiter=",")
    blobs = shlex.split("--generate blobs -n 3001 -d 19 -k 7 --spread 0.7")
    return [
        blobs,
        [*blobs, "--init", "random", "--runs", 2, "--max-iter", 4],
        [*blobs, "--init", "first", "--stop", "error", "-d", 2, "--spread", 1],
        shlex.split(
            "--generate uniform -n 1500 -d 2 -k 40 --type float64 --init random --max-iter 8"
        ),
        [folder / "five", "-k", 3],
        [folder / "ties", "-k", 9, "--init", "first"],
        [folder / "three_distinct", "-k", 5, "--init", "random"],
        [folder / "outlier", "-k", 4, "--max-iter", 10],
        [folder / "ties", "--init", folder / "far_start", "--stop", "error"],
    ]


def essence(reply):
    return [reply[key] for key in ("problem", "checksum", "objective", "iterations", "sizes")]


@pytest.fixture(scope="module")
def answers(problems, tmp_path_factory):
    calls = [["kmeans", *problem, *KERNELS[0], "--threads", 1] for problem in problems]
    _, replies = batch(tmp_path_factory.mktemp("answers"), calls)
    assert len({reply["problem"] for reply in replies}) == len(problems)
    assert len({reply["checksum"] for reply in replies}) == len(problems)
    assert {reply["ending"] for reply in replies} == {"converged", "error-rule", "max-iter"}
    assert any(0 in reply["sizes"] for reply in replies)
    return [essence(reply) for reply in replies]


@pytest.mark.parametrize("ranks", [1, 2, 3, 8])
def test_one_answer(problems, answers, tmp_path, ranks):
    """One rank takes every combination; on more, the problems take turns with the thread counts."""
    runs = [
        (p, kernel, threads, method)
        for p in range(len(problems))
        for i, kernel in enumerate(KERNELS)
        for threads in (1, 2, 3)
        for m, method in enumerate(["lloyd", "pruned"] if i else ["auto"])
        if ranks == 1 or (threads == 1 + (p + i) % 3 and (not i or m == (p + i + ranks) % 2))
    ]
    calls = [["kmeans", *problems[p], *k, "--threads", t, "--method", m] for p, k, t, m in runs]
    _, replies = batch(tmp_path, calls, ranks=ranks, timeout=500)
    assert len(replies) == len(runs)
    for (p, (option, name), threads, _), call, reply in zip(runs, calls, replies):
        assert essence(reply) == answers[p], call
        assert (reply["ranks"], reply[option[2:]]) == (ranks, name)
        assert reply["threads"] <= threads
        assert reply["check"]["misassigned"] == 0
