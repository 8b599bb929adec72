"""faiss's Kmeans, which has float32 only."""

import faiss
import numpy as np

from peer import Answer, Peer, Rows, Settings


def cluster(rows: Rows, start: Rows, settings: Settings) -> Answer:
    rows = np.asarray(rows, np.float32)
    n, d = rows.shape
    model = faiss.Kmeans(
        d,
        settings.k,
        niter=settings.max_iterations,
        min_points_per_centroid=1,
        max_points_per_centroid=n,  # or it would train on a sample
        check_input_data_for_NaNs=False,
    )
    model.train(rows, init_centroids=np.asarray(start, np.float32))
    # Training keeps no labels.
    _, labels = model.assign(rows)
    return Answer(model.centroids, labels, len(model.iteration_stats))


PEER = Peer(faiss.__version__, cluster)
