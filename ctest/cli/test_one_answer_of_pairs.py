"""PAM's and Greedy's checksums on any backend, instruction set, tiling, ranks and threads."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

from batches import KERNELS, batch, saved
from plain_greedy import random_percents

TILES = ["stored", "recomputed"]


@pytest.fixture(scope="module")
def problems(tmp_path_factory):
    folder = tmp_path_factory.mktemp("problems")
    random = np.random.default_rng(7)
    rows = random.normal(size=(203, 5))
    arrays = {
        "doubles": rows,
        "floats": random.normal(size=(203, 19)).astype(np.float32),
        "ties": random.integers(0, 3, (140, 3)),
        "five": rows[:5],
        "square": squareform(pdist(rows)),
        "condensed": pdist(rows[:131]),
        "short": pdist(rows[:4]),
        "percents": random_percents(203, seed=1),
        "tiny": random_percents(5, seed=1),
        "fractions": random_percents(150, seed=2) / 100,
        "bits": random.random((203, 70)) < 0.3,
    }
    files = {name: saved(folder, name, values) for name, values in arrays.items()}
    words = [f"слово{i}" for i in range(40)]
    texts = [" ".join(random.choice(words, random.integers(0, 9))) for _ in range(203)]
    files["texts"] = folder / "texts"
    files["texts"].write_text("\n".join(texts), encoding="utf-8")
    calls = [
        "pam doubles -k 5 --silhouette",
        "pam doubles -k 4 --metric cosine",
        "pam doubles -k 3 --metric manhattan --sample 70 --silhouette",
        "pam floats -k 4",
        "pam floats -k 3 --metric cosine --max-iter 1",
        "pam ties -k 7 --metric manhattan",
        "pam five -k 2 --silhouette",
        "pam square -k 6 --metric precomputed --silhouette",
        "pam condensed -k 3 --metric precomputed --silhouette",
        "pam short -k 2 --metric precomputed",
        "greedy percents --threshold 90",
        "greedy percents --threshold 97 --rank count",
        "greedy tiny --threshold 50",
        "greedy fractions --threshold 0.9",
        "greedy doubles --threshold 0.8 --metric cosine --rank count",
        "greedy floats --threshold 0.4 --metric cosine",
        "greedy bits --threshold 0.3 --metric tanimoto",
        "greedy bits --threshold 0.3 --metric tanimoto --rank count",
        "greedy texts --threshold 0.3 --lines",
        "greedy texts --threshold 0.4 --lines --rank count",
    ]
    return [[files.get(word, word) for word in call.split()] for call in calls]


def essence(reply):
    keys = ("problem", "checksum", "objective", "build_objective", "silhouette", "medoids", "sizes")
    return [reply.get(key) for key in keys]


@pytest.fixture(scope="module")
def expected(problems, tmp_path_factory):
    calls = [[*problem, *KERNELS[0], "--threads", 1] for problem in problems]
    _, replies = batch(tmp_path_factory.mktemp("expected"), calls)
    assert len({reply["checksum"] for reply in replies}) == len(problems)
    assert all(1 < reply["k"] < reply["n"] for reply in replies)
    return [essence(reply) for reply in replies]


@pytest.mark.parametrize("ranks", [1, 2, 3, 8])
def test_one_answer(problems, expected, tmp_path, ranks):
    """One rank takes every combination; on more, the problems take turns with the others."""
    runs = [
        (p, kernel, threads, tiles)
        for p in range(len(problems))
        for i, kernel in enumerate(KERNELS)
        for threads in (1, 2, 3)
        for t, tiles in enumerate(TILES)
        if ranks == 1 or (threads == 1 + (p + i) % 3 and t == (p + i + ranks) % 2)
    ]
    calls = [[*problems[p], *k, "--threads", t, "--tiles", tiles] for p, k, t, tiles in runs]
    _, replies = batch(tmp_path, calls, ranks=ranks, timeout=500)
    assert len(replies) == len(runs)
    assert {reply["tiles"] for reply in replies} == {*TILES, "given"}
    for (p, (option, name), *_), call, reply in zip(runs, calls, replies):
        assert essence(reply) == expected[p], call
        assert (reply["ranks"], reply[option[2:]]) == (ranks, name)
        assert reply["check"]["misassigned"] == 0
