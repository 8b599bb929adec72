"""scikit-learn's KMeans."""

import sklearn
from sklearn.cluster import KMeans, kmeans_plusplus
from sklearn.metrics import pairwise_distances_argmin

from peer import Answer, Peer, Rows, Settings

sklearn.set_config(assume_finite=True)


def seed(rows: Rows, settings: Settings) -> Rows:
    centres: Rows = kmeans_plusplus(rows, settings.k, random_state=settings.seed)[0]
    return centres


def cluster(rows: Rows, start: Rows, settings: Settings) -> Answer:
    if settings.max_iterations == 0:  # which KMeans refuses
        return Answer(start, pairwise_distances_argmin(rows, start), 0)
    model = KMeans(
        settings.k, init=start, n_init=1, max_iter=settings.max_iterations, tol=0, copy_x=False
    ).fit(rows)
    return Answer(model.cluster_centers_, model.labels_, model.n_iter_)


PEER = Peer(sklearn.__version__, cluster, seed, overwrites_rows=True)
