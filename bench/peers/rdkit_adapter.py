"""RDKit's Butina clustering, which is Greedy with --rank count, on a matrix of percents."""

import numpy as np
import rdkit
from rdkit.ML.Cluster import Butina

from peer import Found, MedoidPeer, Question, Rows


def to_distances(percents: Rows) -> Rows:
    if percents.itemsize != 1:
        raise ValueError("it takes a matrix of bytes")
    return 100 - percents.astype(np.float32)


def cluster(distances: Rows, question: Question) -> Found:
    if question.rank != "count":
        raise ValueError("it has only --rank count")
    # It takes the distances up to its cutoff, and Greedy the similarities above the threshold.
    cutoff = 100 - (int(question.threshold) + 1)
    found = Butina.ClusterData(distances, len(distances), cutoff, isDistData=True, reordering=True)
    return Found(len(found), len(found))


PEER = MedoidPeer(rdkit.__version__, "greedy", ("precomputed",), cluster, to_distances)
