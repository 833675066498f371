from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from .results import Answer, Grade

__all__ = ["OutOfTime", "Position", "Solver", "TableError", "__version__"]

__version__: str

_Position: TypeAlias = (
    str | Position | NDArray[np.integer[Any]] | Sequence[int | str] | Sequence[Sequence[int | str]]
)
_Positions: TypeAlias = NDArray[np.integer[Any]] | Sequence[_Position]
_Notation: TypeAlias = Literal["blank", "tile", "numbers"] | None
_Option: TypeAlias = str | float | None

class TableError(OSError):
    """A table is missing or damaged, or could not be built."""

class OutOfTime(TimeoutError):
    """A distance could not be proven within the time limit."""

@final
class Position:
    """An arrangement of tiles. In a notebook it shows as a board."""

    def __new__(cls, text: str) -> Position: ...
    @property
    def array(self) -> NDArray[np.int16]: ...
    def _repr_html_(self) -> str: ...

@final
class Solver:
    """Answers questions about one board and goal."""

    def __new__(
        cls,
        board: str,
        goal: str | None = None,
        metric: Literal["tiles", "stm", "slides", "mtm"] | None = None,
        tables: str | PathLike[str] | None = None,
        *,
        generate: bool = True,
        **options: _Option,
    ) -> Solver: ...
    @property
    def goal(self) -> Position: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def labels(self) -> dict[int, str]: ...
    def position(self, position: _Position) -> Position:
        """Reads a position, to show it."""
    def solve(self, position: _Position, notation: _Notation = None, **options: _Option) -> Answer | None:
        """A solution, or None if the position is unsolvable or has none within `max_moves`."""
    def hint(self, position: _Position) -> Literal["U", "D", "L", "R"] | None:
        """The blank's next move; None at the goal, and if the position is unsolvable."""
    def distance(self, position: _Position, **options: _Option) -> int | None:
        """The fewest moves, or None if the position is unsolvable."""
    def grade(self, position: _Position, moves: str, notation: _Notation = None, **options: _Option) -> Grade:
        """Whether an attempt is legal and solves, and how many moves it loses."""
    def shorten(self, position: _Position, moves: str, notation: _Notation = None, **options: _Option) -> str:
        """Moves to the same end that are no more."""
    def sample(
        self,
        count: int | None = None,
        distance: int | Sequence[int] | Literal["max"] | None = None,
        seed: int | None = None,
        unique: bool | None = None,
        **options: _Option,
    ) -> NDArray[np.int16]:
        """Uniformly random solvable positions: `count` of them, for each distance of a range."""
    def sample_about(
        self, distance: int, count: int | None = None, seed: int | None = None
    ) -> tuple[NDArray[np.int16], NDArray[np.int32], NDArray[np.int32]]:
        """Positions roughly so far from the goal, with a lower bound and a known length for each."""
    def distances(self, boards: _Positions) -> NDArray[np.int32]:
        """The fewest moves for each position; -1 if it is unsolvable."""
    def best_moves(self, boards: _Positions) -> NDArray[np.bool_]:
        """For each position, which of U, D, L and R begin a shortest solution."""
    def legal_moves(self, boards: _Positions) -> NDArray[np.bool_]:
        """For each position, which of U, D, L and R can be made."""
    def is_solved(self, boards: _Positions) -> NDArray[np.bool_]:
        """Whether each position counts as solved."""
    def step(
        self, boards: _Positions, moves: NDArray[np.integer[Any]] | Sequence[int]
    ) -> tuple[NDArray[np.int16], NDArray[np.bool_]]:
        """New boards, each after its move, 0 to 3 for U, D, L and R; and whether that was legal."""
    def lower_bounds(self, boards: _Positions) -> NDArray[np.int32]:
        """The best heuristic's bound for each position, with no search; -1 if it is unsolvable."""
    def histogram(self, depth: int | None = None, **options: _Option) -> NDArray[np.int64]:
        """How many positions lie at each distance, from 0; with `depth`, only that far, on any board."""
    def draw(self, position: _Position, moves: str | None = None, **options: _Option) -> str:
        """A picture of the position as SVG; with `moves`, a replay of them."""
    def sheet(self, boards: _Positions, answers: bool = False) -> str:
        """A sheet of the positions to print, as SVG."""
