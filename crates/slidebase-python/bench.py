"""The Python figures of docs/performance.md."""

import time
import warnings
from collections.abc import Callable

import numpy as np

import slidebase

MILLION = 1_000_000


def median_seconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return sorted(times)[2]


def main() -> None:
    twelve = slidebase.Solver("twelve", threads=1)
    boards = twelve.sample(MILLION, seed=1)
    print(
        f"a Twelve distance from an array, one thread: {median_seconds(lambda: twelve.distances(boards)):.3f} us"
    )

    rows = list(boards[:100_000])
    texts = [str(twelve.position(row)) for row in rows]
    print(f"one call with text: {median_seconds(lambda: list(map(twelve.distance, texts))) * 10:.2f} us")
    print(f"one call with an array: {median_seconds(lambda: list(map(twelve.distance, rows))) * 10:.2f} us")

    fifteen = slidebase.Solver("4x4")
    boards = fifteen.sample(MILLION, seed=1)
    moves = np.random.default_rng(1).integers(4, size=MILLION)
    rate = 1 / median_seconds(lambda: fifteen.step(boards, moves))
    print(f"a step of 4x4 boards, one thread: {rate:.1f} million a second")

    solver = slidebase.Solver("3x4")
    distances = range(len(solver.histogram()))
    warnings.simplefilter("ignore")

    def data_set() -> int:
        return len(solver.best_moves(solver.sample(31_000, distances, seed=1, unique=True)))

    print(f"{data_set():,} different 3x4 positions with their best moves: {median_seconds(data_set):.2f} s")


if __name__ == "__main__":
    main()
