"""Threads, worker processes, signals and the folder of tables."""

import multiprocessing
import pickle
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


def test_a_process_pool_can_return_every_kind_of_result():
    solver, start = slidebase.Solver("3x3"), "4 1 3/7 2 5/0 8 6"
    calls = [(solver.solve, [start]), (solver.grade, [start, "UUU"]), (solver.position, [start])]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [pool.apply(call, given) for call, given in calls] == [call(*given) for call, given in calls]


@pytest.mark.parametrize("goal", ["snail", "rows", "top-row", "sun sky sky/sky sea sea/sea sun 0"])
def test_a_pickled_position_keeps_its_labels_and_numbers(goal):
    solver = slidebase.Solver("3x3", goal=goal)
    for position in [solver.position(solver.sample(1, seed=1)[0]), slidebase.Position("b a/# 0")]:
        copy = pickle.loads(pickle.dumps(position))
        assert copy == position and copy.array.tolist() == position.array.tolist()


FORK_DURING_A_BUILD = """
import os, sys, slidebase
ours, childs = os.pipe()
class ForkAtTheNotice:
    def write(self, notice):
        sys.stderr = sys.__stderr__
        if os.fork() == 0:
            os.close(childs)
            os.read(ours, 1)  # The child lives for as long as its parent.
            os._exit(0)
        print("forked")
sys.stderr = ForkAtTheNotice()
slidebase.Solver("3x4", tables=sys.argv[1], threads=1).histogram()
print(slidebase.Solver("2x2", tables=sys.argv[1]).histogram().sum())
"""


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
def test_a_child_forked_during_a_build_does_not_keep_the_lock(tmp_path):
    program = [sys.executable, "-c", FORK_DURING_A_BUILD, tmp_path]
    assert subprocess.check_output(program, text=True, timeout=300).split() == ["forked", "12"]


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
