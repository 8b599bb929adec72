"""Greedy as a NumPy user would write it, taking each cluster's rows out of the sums."""

import numpy as np

from peer import Found, MedoidPeer, Question, Rows


def cluster(matrix: Rows, question: Question) -> Found:
    bytes_given = matrix.itemsize == 1
    cut = int(question.threshold) if bytes_given else question.threshold
    terms = matrix > cut if question.rank == "count" else matrix
    total = np.dtype(np.int32 if bytes_given else np.float64)
    sums = terms.sum(axis=0, dtype=total)
    is_open = np.ones(len(matrix), bool)
    left, clusters = len(matrix), 0
    while left:
        centre = sums.argmax()
        joining = (matrix[centre] > cut) & is_open
        joining[centre] = True
        members = np.flatnonzero(joining)
        is_open[members] = False
        sums -= terms[centre] if len(members) == 1 else terms[members].sum(axis=0, dtype=total)
        sums[members] = -(2**30)
        left, clusters = left - len(members), clusters + 1
    return Found(clusters, clusters)


PEER = MedoidPeer(np.__version__, "greedy", ("precomputed",), cluster)
