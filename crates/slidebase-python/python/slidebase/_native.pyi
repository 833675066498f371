from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = ["Answer", "Grade", "OutOfTime", "Position", "Solver", "TableError", "__version__"]

__version__: str

_Position: TypeAlias = (
    str | Position | NDArray[np.integer[Any]] | Sequence[int | str] | Sequence[Sequence[int | str]]
)
_Positions: TypeAlias = NDArray[np.integer[Any]] | Sequence[_Position]
_Notation: TypeAlias = Literal["blank", "tile", "numbers"]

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
class Answer:
    """A solution."""

    @property
    def moves(self) -> str: ...
    @property
    def length(self) -> int: ...
    @property
    def optimal(self) -> bool: ...
    @property
    def lower_bound(self) -> int: ...
    @property
    def method(self) -> str: ...

@final
class Grade:
    """An attempt, measured against a shortest solution. What is not proven is None."""

    @property
    def legal(self) -> bool: ...
    @property
    def illegal_move(self) -> int | None: ...
    @property
    def error(self) -> str | None: ...
    @property
    def solved(self) -> bool: ...
    @property
    def length(self) -> int | None: ...
    @property
    def shortest(self) -> int | None: ...
    @property
    def lost(self) -> int | None: ...

@final
class Solver:
    """Answers questions about one board and goal."""

    def __new__(
        cls,
        board: str,
        goal: str | None = None,
        metric: Literal["tiles", "stm", "slides", "mtm"] = "tiles",
        tables: str | PathLike[str] | None = None,
        *,
        patterns: str | None = None,
        threads: int | None = None,
        time_limit: float = 1.0,
        optimal: bool | None = None,
        generate: bool = True,
    ) -> Solver: ...
    @property
    def goal(self) -> Position: ...
    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def labels(self) -> dict[int, str]: ...
    def position(self, position: _Position) -> Position:
        """Reads a position, to show it."""
    def solve(self, position: _Position, notation: _Notation = "blank") -> Answer | None:
        """A solution, or None if the position is unsolvable."""
    def distance(self, position: _Position) -> int | None:
        """The fewest moves, or None if the position is unsolvable."""
    def grade(self, position: _Position, moves: str, notation: _Notation = "blank") -> Grade:
        """Whether an attempt is legal and solves, and how many moves it loses."""
    def shorten(self, position: _Position, moves: str, notation: _Notation = "blank") -> str:
        """A line to the same end that is no longer."""
    def sample(
        self,
        count: int,
        distance: int | range | Literal["max"] | None = None,
        seed: int | None = None,
        unique: bool = False,
    ) -> NDArray[np.int16]:
        """Uniformly random solvable positions: `count` of them, for each distance of a range."""
    def distances(self, boards: _Positions) -> NDArray[np.int32]:
        """The fewest moves for each position; -1 if it is unsolvable."""
    def best_moves(self, boards: _Positions) -> NDArray[np.bool_]:
        """For each position, which of U, D, L and R begin a shortest solution."""
    def lower_bounds(self, boards: _Positions) -> NDArray[np.int32]:
        """The best heuristic's bound for each position, with no search; -1 if it is unsolvable."""
    def histogram(self) -> NDArray[np.int64]:
        """How many positions lie at each distance, from 0."""
