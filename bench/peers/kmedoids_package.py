"""What the adapters for the kmedoids package share: it starts from a matrix of distances."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from sklearn.metrics import pairwise_distances

from peer import Found, MedoidPeer, Question, Rows


def peer_for(search: Callable[[Rows, Question], Any]) -> MedoidPeer:
    def cluster(rows: Rows, question: Question) -> Found:
        given = question.metric == "precomputed"
        distances = rows if given else pairwise_distances(rows, metric=question.metric)
        # It reads a matrix column by column, so the transpose of this symmetric one is faster.
        result = search(distances.T, question)
        return Found(question.k, int(result.n_swap), float(result.loss))

    metrics = ("euclidean", "manhattan", "cosine", "precomputed")
    return MedoidPeer(version("kmedoids"), "pam", metrics, cluster)
