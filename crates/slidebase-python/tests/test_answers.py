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
    assert solver.is_solved(boards).tolist() == [cells == goal for cells in everything]
    after = [dict(successors(cells, width, False)) for cells in everything]
    assert solver.legal_moves(boards).tolist() == [[letter in moves for letter in "UDLR"] for moves in after]
    numbers = np.random.default_rng(1).integers(4, size=len(boards))
    made = [moves.get("UDLR"[number]) for moves, number in zip(after, numbers, strict=True)]
    moved, legal = solver.step(boards, numbers)
    assert legal.tolist() == [cells is not None for cells in made] and moved.shape == boards.shape
    assert (
        moved.ravel().tolist() == np.ravel([a or b for a, b in zip(made, everything, strict=True)]).tolist()
    )
    assert (solver.step(np.array(orders), numbers)[0].ravel() == moved[moved != -1]).all()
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


def test_a_hint_is_the_next_move_if_there_is_one():
    hints = map(slidebase.Solver("3x3").hint, ["4 1 3/7 2 5/0 8 6", "1 2 3/4 5 6/7 8 0", "2 1 3/4 5 6/7 8 0"])
    assert list(hints) == ["U", None, None]


def test_a_rough_distance_comes_with_both_of_its_bounds():
    solver = slidebase.Solver("5x5", optimal=True)
    boards, lower_bounds, lengths = solver.sample_about(30, count=3, seed=1)
    assert boards.shape == (3, 5, 5)
    for lower_bound, distance, length in zip(lower_bounds, solver.distances(boards), lengths, strict=True):
        assert 27 <= lower_bound <= distance <= length <= 33


def test_following_hints_ends_within_the_first_length():
    solver = slidebase.Solver("6x6", time_limit=0.002)
    board = solver.sample(1, seed=1)[0]
    for _ in range(solver.solve(board).length):
        if hint := solver.hint(board):
            blank = np.argwhere(board == 0)[0]
            here, there = tuple(blank), tuple(blank + STEPS[hint])
            board[here], board[there] = board[there], 0
    assert solver.position(board) == solver.goal


def test_a_step_leaves_the_boards_that_it_was_given():
    solver = slidebase.Solver("9x9")
    boards = solver.goal.array[None]
    assert solver.step(boards, [0])[0][0, 7, 8] == 0 and solver.is_solved(boards).all()
    assert solver.step([], [])[0].shape == (0, 9, 9)


@pytest.mark.parametrize(
    ("moves", "words"),
    [([0], "shape"), (0, "shape"), ([0, 4], "row 1.*4"), ([0, -1], "row 1.*-1"), ([0.5, 1], "float64")],
)
def test_wrong_moves_are_refused(moves, words):
    solver = slidebase.Solver("3x3")
    with pytest.raises(ValueError, match=words):
        solver.step(solver.sample(2), moves)


def test_a_grade_has_its_outcome():
    grades = [slidebase.Solver("3x3").grade("1 2 3/4 0 5/7 8 6", moves) for moves in ["RD", "R", "UU"]]
    assert [grade.outcome for grade in grades] == ["solved", "unfinished", "illegal"]


def test_a_solution_is_shortened():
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
    assert "&lt;b&gt;" in html and "a&amp;b" in html and html.count("<text") == 3


def test_pictures_are_those_of_the_notebook():
    solver = slidebase.Solver("2x2")
    assert solver.draw("1 2/0 3") == solver.position("1 2/0 3")._repr_html_()
    assert "<animate" in solver.draw("1 2/0 3", "R")
    boards = solver.sample(3, seed=1)
    assert "Answers" in solver.sheet(boards, answers=True) and "Answers" not in solver.sheet(boards)


def test_a_large_board_is_counted_to_a_depth():
    # OEIS A090032.
    assert slidebase.Solver("6x6").histogram(depth=7).tolist() == [1, 2, 4, 10, 26, 66, 171, 440]


def test_levels_and_heuristics():
    solver = slidebase.Solver("5x5")
    assert solver.distances(solver.sample(3, unsolvable=True)).tolist() == [-1] * 3
    board = solver.sample(1, about=20, seed=1)[0]
    answer = solver.solve(board, heuristic="manhattan")
    assert 18 <= answer.length <= 22 and (answer.method, answer.optimal) == ("manhattan", True)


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
    for ask in [
        solver.distances,
        solver.best_moves,
        solver.lower_bounds,
        solver.legal_moves,
        solver.is_solved,
        lambda boards: solver.step(boards, [0] * 3000),
    ]:
        with pytest.raises(ValueError, match=f"row 2500: .*tile {tile}"):
            ask(boards)


@pytest.mark.parametrize("bad", [{"goal": "1 2/3 0"}, {"metric": "x"}, {"time_limit": -1}, {"threads": 0}])
def test_bad_settings_are_refused(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        slidebase.Solver("3x3", **bad)


def test_a_call_takes_the_options_of_its_command():
    solver, start = slidebase.Solver("3x3"), "8 6 7/2 5 4/3 0 1"
    assert solver.solve(start, max_moves=30) is None
    assert solver.distance("1 2 0/4 5 3/7 8 6", metric="slides") == 1
    by_hand = solver.solve(start, method="rows")
    assert "".join(moves for _, moves in by_hand.stages) == by_hand.moves and by_hand.method == "rows"
    listed = solver.solve(start, limit=np.int64(3))
    assert (listed.count, len(set(listed.solutions)), listed.moves) == (40, 3, listed.solutions[0])
    assert solver.distances(solver.sample(distance=[3, 1], all=True)).tolist() == [3] * 8 + [1] * 2
    assert solver.sample(0).shape == (0, 3, 3)
    assert solver.solve(start).length == 31


@pytest.mark.parametrize("name", ["max_move", "seed", "goal", "timing"])
def test_an_option_that_could_have_no_effect_is_refused(name):
    with pytest.raises(ValueError, match=f"^{name}: "):
        slidebase.Solver("3x3").solve("4 1 3/7 2 5/0 8 6", **{name: 1})


def test_text_with_another_goal_is_refused():
    text = '{"position": "1 0 2/3 4 5/6 7 8", "goal": "0 1 2/3 4 5/6 7 8"}'
    assert slidebase.Solver("3x3", goal="first").distance(text) == 1
    with pytest.raises(ValueError, match="not this solver's"):
        slidebase.Solver("3x3").distance(text)


def test_without_optimal_a_small_board_gets_the_best_effort(tmp_path):
    hardest = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1"
    assert not slidebase.Solver("4x4", tables=tmp_path, optimal=False).solve(hardest).optimal
