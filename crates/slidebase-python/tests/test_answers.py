"""Answers, against a plain breadth-first search."""

import itertools
from collections import deque

import numpy as np
import pytest

import slidebase

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def successors(cells, width, slides):
    for letter, (down, right) in STEPS.items():
        moved, blank = list(cells), cells.index(0)
        while 0 <= blank // width + down < len(cells) // width and 0 <= blank % width + right < width:
            other = blank + down * width + right
            if moved[other] == -1:
                break
            moved[blank], moved[other], blank = moved[other], 0, other
            yield letter, tuple(moved)
            if not slides:
                break


def plain_bfs(goal, width, slides):
    distances, queue = {goal: 0}, deque([goal])
    while queue:
        cells = queue.popleft()
        for _, moved in successors(cells, width, slides):
            if moved not in distances:
                distances[moved] = distances[cells] + 1
                queue.append(moved)
    return distances


@pytest.mark.parametrize("metric", ["tiles", "slides"])
@pytest.mark.parametrize("board", ["3x2", "1 2 #/3 0 4/# 5 6", "7 7 2/2 5 0", "sky sky sea/sea sun 0"])
def test_every_arrangement_equals_the_plain_bfs(board, metric):
    solver = slidebase.Solver(board, metric=metric)
    goal, width = tuple(solver.goal.array.ravel().tolist()), solver.shape[1]
    expected = plain_bfs(goal, width, metric == "slides")
    orders = sorted(set(itertools.permutations(tile for tile in goal if tile != -1)))
    everything = [tuple(-1 if tile == -1 else next(order) for tile in goal) for order in map(iter, orders)]
    boards = np.array(everything).reshape(-1, *solver.shape)

    distances = solver.distances(boards)
    assert distances.dtype == np.int32
    assert distances.tolist() == [expected.get(cells, -1) for cells in everything]
    assert solver.distances(np.array(orders)).tolist() == distances.tolist()
    bounds = solver.lower_bounds(boards)
    assert (bounds <= distances).all() and bounds.max() > 0
    assert (bounds == -1).tolist() == (distances == -1).tolist()
    assert solver.histogram().tolist() == np.bincount(list(expected.values())).tolist()
    for cells, best in zip(everything, solver.best_moves(boards), strict=True):
        moves = successors(cells, width, metric == "slides")
        nearer = {
            letter for letter, moved in moves if cells in expected and expected[moved] < expected[cells]
        }
        assert best.tolist() == [letter in nearer for letter in "UDLR"]
    with pytest.warns(UserWarning, match=f"only {len(expected)} of"):
        drawn = solver.sample(10_000, unique=True)
    assert sorted(map(tuple, drawn.reshape(len(drawn), -1).tolist())) == sorted(expected)


def test_a_position_may_be_text_lists_or_any_array_of_integers():
    solver, rows = slidebase.Solver("3x3"), [[4, 1, 3], [7, 2, 5], [0, 8, 6]]
    forms = ["4 1 3/7 2 5/0 8 6", rows, np.ravel(rows), np.array(rows).T.copy().T, solver.position(rows)]
    forms += [np.array(rows, dtype) for dtype in ["i1", "u1", ">i2", "u2", "i4", "u4", "i8", "u8"]]
    assert [solver.distance(form) for form in forms] == solver.distances(forms).tolist() == [6] * len(forms)
    answer = solver.solve(rows)
    assert (answer.moves, answer.length, answer.optimal) == ("UURDRD", 6, True)
    assert solver.solve("2 1 3/4 5 6/7 8 0") is None and solver.distance("2 1 3/4 5 6/7 8 0") is None
    assert solver.distances(np.empty((0, 3, 3), int)).shape == (0,)


@pytest.mark.parametrize("board", ["16x16", "1 2 #/3 0 4/# 5 6"])
def test_255_in_bytes_is_a_hole_unless_it_is_a_tile(board):
    solver = slidebase.Solver(board)
    assert solver.position(solver.goal.array.astype(np.uint8)) == solver.goal


def test_a_line_is_shortened():
    assert slidebase.Solver("3x3").shorten("1 2 3/4 0 5/7 8 6", "LRRD") == "RD"


def test_a_sample_has_the_series_of_the_command_line():
    boards = slidebase.Solver("3x3").sample(2, distance=20, seed=1)
    assert boards.dtype == np.int16 and boards[1].tolist() == [[0, 1, 4], [6, 3, 5], [7, 2, 8]]


def test_larger_boards_say_what_is_proven():
    assert slidebase.Solver("4x4", patterns="small").distance("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2") == 52
    solver = slidebase.Solver("7x7", time_limit=0.02)
    boards = np.concatenate([solver.goal.array[None], solver.sample(1, seed=1)])
    answer = solver.solve(boards[1])
    assert not answer.optimal and solver.grade(boards[1], answer.moves).solved
    with pytest.raises(slidebase.OutOfTime, match="^row 1: [a-z]"):
        solver.distances(boards)


def test_labels_stay_text_in_a_notebook():
    html = slidebase.Solver("<b> a&b/x 0").goal._repr_html_()
    assert "&lt;b&gt;" in html and "a&amp;b" in html and html.count("<td") == 4


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda boards: boards[:, :2], "row 0.*shape"),
        (lambda boards: boards.astype(float), "row 0.*float64"),
        (lambda boards: [boards[0], [[1, 2, 3], [4]]], "row 1.*length"),
        (lambda boards: [boards[0], None], "row 1"),
        (lambda boards: "1 2 3/4 5 6/7 8 0", "single value"),
    ],
)
def test_a_wrong_shape_or_type_names_its_row(spoil, words):
    solver = slidebase.Solver("3x3")
    with pytest.raises(ValueError, match=words):
        solver.distances(spoil(solver.sample(3)))


@pytest.mark.parametrize("tile", [0, 9, -1, -5, 2**16 + 8, -(2**15)])
def test_a_wrong_tile_names_its_row(tile):
    solver = slidebase.Solver("3x3")
    boards = np.tile(solver.goal.array.astype(np.int64), (3000, 1, 1))
    boards[2500, 2, 1] = tile
    for ask in [solver.distances, solver.best_moves, solver.lower_bounds]:
        with pytest.raises(ValueError, match=f"row 2500: .*tile {tile}"):
            ask(boards)


@pytest.mark.parametrize("bad", [{"goal": "1 2/3 0"}, {"metric": "x"}, {"time_limit": -1}, {"threads": 0}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        slidebase.Solver("3x3", **bad)
