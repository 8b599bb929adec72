"""BUILD and FastPAM1 from the kmedoids package: PAM's own answer, on one thread."""

import kmedoids

from kmedoids_package import peer_for

PEER = peer_for(
    lambda distances, question: kmedoids.fastpam1(distances, question.k, 10**6, init="build")
)
