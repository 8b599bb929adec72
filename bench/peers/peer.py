"""What an adapter provides: another library's k-means, as a few functions."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

Rows = NDArray[np.floating[Any]]


class Settings(NamedTuple):
    k: int
    max_iterations: int  # 0 asks for the labels of the start itself
    seed: int
    threads: int


class Answer(NamedTuple):
    centres: Rows
    labels: NDArray[np.integer[Any]]
    iterations: int  # those that were really run


@dataclass(frozen=True)
class Peer:
    version: str
    # From the rows and the start to the answer. All of it is timed.
    cluster: Callable[[Rows, Rows, Settings], Answer]
    # Greedy k-means++, if the library has it.
    seed: Callable[[Rows, Settings], Rows] | None = None
    set_threads: Callable[[int], object] = threadpool_limits
    # Such a peer saves a copy of its own. It is given a fresh one before the clock starts.
    overwrites_rows: bool = False
