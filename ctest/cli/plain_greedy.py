"""Baranov's rule in plain numpy, for tests to compare with."""

import numpy as np


def plain_greedy(matrix, threshold, rank="sum"):
    """The centres and the labels. It reads a row at a time, so the matrix may be a mapped file."""

    def terms(row):
        return matrix[row] > threshold if rank == "count" else matrix[row]

    labels, centres = np.full(len(matrix), -1), []
    scores = np.array([terms(row).sum(dtype=float) for row in range(len(matrix))])
    while (labels < 0).any():
        centre = int(np.where(labels < 0, scores, -np.inf).argmax())
        joining = (labels < 0) & (matrix[centre] > threshold)
        joining[centre] = True
        labels[joining] = len(centres)
        centres.append(centre)
        for row in np.flatnonzero(joining):
            scores -= terms(row)
    return centres, labels.tolist()


def random_percents(n, seed):
    upper = np.triu(np.random.default_rng(seed).integers(0, 101, (n, n)), 1)
    return (upper + upper.T + 100 * np.eye(n)).astype(np.uint8)


def assert_obeys_rule(answer, matrix, threshold, slack=1e-5):
    """For computed cosines, whose last bits may settle a near tie either way."""
    labels = np.array(answer["labels"])
    for cluster, centre in enumerate(answer["medoids"]):
        free = labels >= cluster
        sums = matrix @ free
        assert labels[centre] == cluster
        assert sums[centre] >= sums[free].max() - slack * len(matrix) ** 0.5
        free[centre] = False
        assert (matrix[centre, free & (labels == cluster)] > threshold - slack).all()
        assert (matrix[centre, labels > cluster] <= threshold + slack).all()
