"""Not a clustering: the time that all the threads take to read the matrix once."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np

from peer import Found, MedoidPeer, Question, Rows


def read(matrix: Rows, question: Question) -> Found:
    cells = matrix.reshape(-1).view(np.uint8)
    words = cells[: cells.size // 8 * 8].view(np.uint64)
    with ThreadPoolExecutor(question.threads) as threads:
        list(threads.map(np.max, np.array_split(words, question.threads)))
    return Found(0, 1)


PEER = MedoidPeer(np.__version__, "greedy", ("precomputed",), read)
