"""The greedy command's answers, against Baranov's report, plain numpy and RDKit."""

import json

import numpy as np
import pytest

from batches import ON_EVERY_BACKEND, answers, batch, saved, table
from plain_greedy import assert_obeys_rule, plain_greedy, random_percents
from programs import parclust

FIGURE_6 = "1 .6 .7 .8;.6 1 .8 .3;.7 .8 1 .5;.8 .3 .5 1"


@ON_EVERY_BACKEND
@pytest.mark.parametrize(
    ("rows", "threshold", "centres", "labels"),
    [
        (FIGURE_6, 0.75, [0, 1], [0, 1, 1, 0]),
        (FIGURE_6, 0.8, [0, 2, 1, 3], [0, 2, 1, 3]),
        ("1,0.804;0.804,1", 0.8, [0], [0, 0]),
        ("100,70;70,100", 69, [0], [0, 0]),
        ("100,70;70,100", 70, [0, 1], [0, 1]),
        ("100,70;70,100", 100, [0, 1], [0, 1]),
        ("100,80,10;80,100,80;10,80,100", 50, [1], [0, 0, 0]),
        ("100", 50, [0], [0]),
    ],
)
def test_small_matrices(tmp_path, backend, rows, threshold, centres, labels):
    call = ["greedy", table(tmp_path / "x", rows), "--threshold", threshold, "--backend", backend]
    [answer] = answers(tmp_path, [call])
    assert (answer["medoids"], answer["labels"]) == (centres, labels)


@ON_EVERY_BACKEND
@pytest.mark.parametrize("rank", ["sum", "count"])
@pytest.mark.parametrize("unit", [1, np.float32(1 / 128)], ids=["bytes", "floats"])
def test_agrees_with_numpy_at_every_threshold(tmp_path, backend, rank, unit):
    matrices = [random_percents(n, seed=n) * unit for n in (7, 65, 150)]
    paths = [saved(tmp_path, i, matrix) for i, matrix in enumerate(matrices)]
    cases = [(i, t * unit) for i in range(len(paths)) for t in range(101)]
    words = ["--rank", rank, "--backend", backend, "--threads", 1]
    calls = [["greedy", paths[i], "--threshold", float(t), *words] for i, t in cases]
    for (i, threshold), answer in zip(cases, answers(tmp_path, calls)):
        assert (answer["medoids"], answer["labels"]) == plain_greedy(matrices[i], threshold, rank)
        assert answer["sizes"] == np.bincount(answer["labels"]).tolist()


@ON_EVERY_BACKEND
def test_cosines(tmp_path, backend):
    rows = np.random.default_rng(2).normal(size=(300, 6))
    rows[200:210] = 3 * rows[:10]
    units = rows / np.linalg.norm(rows, axis=1, keepdims=True)
    call = ["greedy", saved(tmp_path, "rows", rows), "--metric", "cosine", "--backend", backend]
    thresholds = [-0.2, 0.5, 0.9, 1]
    found = answers(tmp_path, [[*call, "--threshold", t] for t in thresholds])
    for threshold, answer in zip(thresholds, found):
        assert_obeys_rule(answer, units @ units.T, threshold)
    assert found[-1]["k"] == len(rows)  # no cosine exceeds 1, however it was rounded
    parclust(*call, "--threshold", 0.5, "--centres", tmp_path / "centres.npy", ranks=2)
    assert np.array_equal(np.load(tmp_path / "centres.npy"), rows[found[1]["medoids"]])


@ON_EVERY_BACKEND
def test_tanimoto_is_compared_exactly(tmp_path, backend):
    bits = np.random.default_rng(3).random((200, 13)) < 0.6
    both = bits.astype(int) @ bits.T
    either = bits.sum(axis=1) + bits.sum(axis=1)[:, None] - both
    call = ["greedy", saved(tmp_path, "bits", bits), "--metric", "tanimoto", "--rank", "count"]
    tenths = range(3, 10)
    calls = [[*call, "--backend", backend, "--threshold", t / 10] for t in tenths]
    for t, answer in zip(tenths, answers(tmp_path, calls)):
        assert (10 * both == t * either).any()
        expected = plain_greedy(10 * both > t * either, 0.5, "count")
        assert (answer["medoids"], answer["labels"], answer["type"]) == (*expected, "uint8")


@ON_EVERY_BACKEND
def test_ranking_by_count_is_butinas_rule(tmp_path, backend):
    butina = pytest.importorskip("rdkit.ML.Cluster.Butina", reason="RDKit is not installed")
    n, thresholds = 160, [40, 80, 90, 95, 98, 99]
    matrix = random_percents(n, seed=1)
    call = ["greedy", saved(tmp_path, "x", matrix), "--rank", "count", "--backend", backend]
    # RDKit's ties go to the highest index, and its neighbours are at most its distance away.
    distances = (100.0 - matrix[::-1, ::-1])[np.tril_indices(n, -1)].tolist()
    for t, answer in zip(
        thresholds, answers(tmp_path, [[*call, "--threshold", t] for t in thresholds])
    ):
        theirs = butina.ClusterData(distances, n, 99 - t, isDistData=True, reordering=True)
        labels = np.array(answer["labels"])
        ours = [(m, set(np.flatnonzero(labels == c))) for c, m in enumerate(answer["medoids"])]
        assert ours == [(n - 1 - rows[0], {n - 1 - row for row in rows}) for rows in theirs]


def test_input_that_would_give_nonsense_is_refused(tmp_path):
    percents = random_percents(70, seed=1)
    lopsided = percents.copy()
    lopsided[66, 2] ^= 1
    cases = [
        (percents / 100, "--threshold 80", "run from 0 to 1"),
        (percents, "--threshold 0.8", "run from 0 to 100"),
        (percents, "--threshold 80 --metric cosine", "another scale"),
        (100 - percents, "--threshold 50", "looks like distances"),
        (lopsided, "--threshold 50", "row 66, column 2"),
        (percents, "--threshold 0.5 --metric tanimoto", "row 0, column 0 is 100"),
    ]
    calls = [["greedy", saved(tmp_path, i, m), *w.split()] for i, (m, w, _) in enumerate(cases)]
    _, replies = batch(tmp_path, calls, status=1, ranks=2)
    assert len(replies) == len(cases)
    for (*_, cause), reply in zip(cases, replies):
        assert cause in reply["error"]


def test_several_thresholds(tmp_path):
    matrix = random_percents(90, seed=2)
    call = ["greedy", saved(tmp_path, "x", matrix), "--threshold", "50,90,100"]
    counts = [(t, len(plain_greedy(matrix, t)[0])) for t in (50, 90, 100)]
    objects = map(json.loads, parclust(*call, "--json").stdout.splitlines())
    assert [(answer["threshold"], answer["k"]) for answer in objects] == counts
    summary = parclust(*call, ranks=2).stdout
    assert all(summary.count(f"Threshold  {t}: {k} clusters") == 1 for t, k in counts)


def test_rows_alone_share_their_collectives(tmp_path):
    call = ["greedy", "--generate", "similarity", "-n", 3000, "--threshold", 100, "--threads", 1]
    for answer in answers(tmp_path, [call, [*call, "--rank", "count"]], ranks=2):
        assert answer["k"] == 3000
        assert 0 < answer["collectives"] <= 3000 / 16


def test_memory_decides_whether_tiles_are_kept(tmp_path):
    call = ["greedy", "--generate", "uniform", "-n", 2500, "-d", 64, "--metric", "cosine"]
    call += ["--threshold", 0.8]
    kept, scarce = answers(tmp_path, [[*call, "--tiles", "stored"], [*call, "--memory", "20M"]])
    assert (kept["tiles"], scarce["tiles"]) == ("stored", "recomputed")
    assert kept["checksum"] == scarce["checksum"]
    parclust(*call, "--tiles", "stored", "--memory", "20M", status=1)
