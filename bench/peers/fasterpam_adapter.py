"""FasterPAM from the kmedoids package, from random rows: it finds another local optimum."""

import kmedoids

from kmedoids_package import peer_for

PEER = peer_for(
    lambda distances, question: kmedoids.fasterpam(
        distances, question.k, 10**6, random_state=question.seed, n_cpu=question.threads
    )
)
