"""Prints shapes that nobody tuned for, drawn log-uniformly from a seed: `n d k type` on a line."""

import argparse
import math
import random

MOST_WORK = 10**11  # n d k
MOST_VALUES = 5 * 10**8  # n d


def draw_shape(generator: random.Random) -> tuple[int, int, int]:
    def between(least: int, most: int) -> int:
        return round(math.exp(generator.uniform(math.log(least), math.log(most))))

    while True:
        n, d = between(1_000, 5_000_000), between(1, 1_500)
        k = between(2, n // 10)
        if n * d * k <= MOST_WORK and n * d <= MOST_VALUES:
            return n, d, k


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int)
    parser.add_argument("seed", type=int)
    arguments = parser.parse_args()
    generator = random.Random(arguments.seed)
    for number in range(arguments.count):
        print(*draw_shape(generator), ("float32", "float64")[number % 2])


if __name__ == "__main__":
    main()
