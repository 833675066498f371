"""Threads, worker processes, signals and the folder of tables."""

import multiprocessing
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import slidebase


def test_a_table_is_built_once_with_a_notice(tmp_path, capsys):
    with pytest.raises(slidebase.TableError, match="missing"):
        slidebase.Solver("2x3", tables=tmp_path, generate=False).histogram()
    for notices in [1, 0]:
        assert slidebase.Solver("2x3", tables=tmp_path).histogram().sum() == 360
        assert capsys.readouterr().err.count("building the missing table") == notices
    (tmp_path / "2x3.sldb").write_bytes(b"not a table")
    with pytest.raises(slidebase.TableError, match="2x3.sldb"):
        slidebase.Solver("2x3", tables=tmp_path).histogram()


def test_threads_share_a_solver(tmp_path):
    solver = slidebase.Solver("3x3", tables=tmp_path)
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda moves: set(solver.distances(solver.sample(50, moves))), range(20))
    assert list(found) == [{moves} for moves in range(20)]


def measure(solver, boards):
    return solver.distances(boards).tolist()


INHERITED = {}


def measure_inherited(boards):
    return measure(INHERITED["solver"], boards)


@pytest.mark.parametrize("method", {"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
def test_worker_processes_can_use_a_solver(method):
    solver = INHERITED["solver"] = slidebase.Solver("3x3", goal="snail", metric="slides")
    boards = solver.sample(5000, distance=12)
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap(measure, [(solver, boards)] * 2) == [[12] * 5000] * 2
        if method == "fork":
            assert pool.apply(measure_inherited, [boards]) == [12] * 5000


ENDLESS_SEARCH = """
import signal, threading, slidebase
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = slidebase.Solver("8x8", optimal=True)
start = solver.sample(1, seed=1)[0]
# This can print only if the search has let go of the GIL.
threading.Timer(0.3, print, ["searching"], {"flush": True}).start()
try:
    solver.solve(start)
except KeyboardInterrupt:
    print(solver.distance(solver.goal))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGINT to send")
def test_a_search_releases_the_gil_and_answers_ctrl_c():
    with subprocess.Popen([sys.executable, "-c", ENDLESS_SEARCH], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "searching\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == "0\n"
        finally:
            child.kill()
