"""Writes the Euclidean distances between the rows of a .npy file as another: a given matrix."""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import pairwise_distances


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    np.save(arguments.output, pairwise_distances(np.load(arguments.rows)))


if __name__ == "__main__":
    main()
