"""oneDAL's k-means, through daal4py, its thinnest binding."""

import ctypes
import math
import os
from importlib.metadata import version
from pathlib import Path

import daal4py

from peer import Answer, Peer, Rows, Settings

AVX2 = 4  # in daal::CpuType


def hold_to_avx2() -> None:
    """Call daal::services::Environment::setCpuId, which has no binding and no variable."""
    mapped = Path("/proc/self/maps").read_text().splitlines()
    core = ctypes.CDLL(next(line[line.index("/") :] for line in mapped if "libonedal_core" in line))
    instance = core["_ZN4daal8services10interface111Environment11getInstanceEv"]
    instance.restype = ctypes.c_void_p
    set_cpu = core["_ZN4daal8services10interface111Environment8setCpuIdEi"]
    if set_cpu(ctypes.c_void_p(instance()), AVX2) != AVX2:
        raise RuntimeError("oneDAL cannot be held to AVX2")


def precision(rows: Rows) -> str:
    return "float" if rows.itemsize == 4 else "double"


def seed(rows: Rows, settings: Settings) -> Rows:
    seeding = daal4py.kmeans_init(
        settings.k,
        fptype=precision(rows),
        method="plusPlusDense",
        nTrials=2 + int(math.log(settings.k)),
        engine=daal4py.engines_mt19937(fptype=precision(rows), seed=settings.seed),
    )
    centres: Rows = seeding.compute(rows).centroids
    return centres


def cluster(rows: Rows, start: Rows, settings: Settings) -> Answer:
    result = daal4py.kmeans(
        settings.k,
        settings.max_iterations,
        fptype=precision(rows),
        accuracyThreshold=0,
        resultsToEvaluate="computeCentroids|computeAssignments",
    ).compute(rows, start)
    # With no iteration it leaves its centres unwritten.
    centres = result.centroids if settings.max_iterations else start
    return Answer(centres, result.assignments.ravel(), int(result.nIterations[0, 0]))


if os.environ.get("PARCLUST_ISA") == "avx2":
    hold_to_avx2()

PEER = Peer(version("daal"), cluster, seed, set_threads=daal4py.daalinit)
