"""A matrix of more than 2^32 cells, which takes 4.4 GB of memory, and as much on disk."""

import numpy as np

from batches import answers
from plain_greedy import plain_greedy
from programs import parclust

N = 66000


class FileRows:
    """The rows of a .npy file of bytes, without the resident pages of a mapping."""

    def __init__(self, path):
        self.path, self.start = path, np.load(path, mmap_mode="r").offset

    def __len__(self):
        return N

    def __getitem__(self, row):
        return np.fromfile(self.path, np.uint8, N, offset=self.start + int(row) * N)


def test_offsets_beyond_32_bits(tmp_path):
    path = tmp_path / "matrix.npy"
    sources = [["--generate", "similarity", "-n", N], [path]]
    try:
        parclust("generate", "similarity", "-n", N, "-o", path, timeout=500)
        calls = [["greedy", *source, "--threshold", 90] for source in sources]
        made, read = answers(tmp_path, calls, timeout=500)
        expected = plain_greedy(FileRows(path), 90)
    finally:
        path.unlink(missing_ok=True)
    assert (made["medoids"], made["labels"]) == expected
    assert (read["problem"], read["checksum"]) == (made["problem"], made["checksum"])
    assert read["peak_bytes"] < 1.5 * N * N
