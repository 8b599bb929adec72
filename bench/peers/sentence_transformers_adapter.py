"""sentence-transformers' community_detection: another rule for the job that Greedy does."""

import sentence_transformers
import torch
from sentence_transformers.util import community_detection

from peer import Found, MedoidPeer, Question


def cluster(rows: torch.Tensor, question: Question) -> Found:
    # With its default it drops communities of under 10, which is less work than labelling all.
    found = community_detection(rows, question.threshold)
    return Found(len(found), len(found))


PEER = MedoidPeer(
    sentence_transformers.__version__,
    "greedy",
    ("cosine",),
    cluster,
    prepare=torch.from_numpy,
    set_threads=torch.set_num_threads,
)
