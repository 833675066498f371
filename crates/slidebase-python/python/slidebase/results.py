"""The plain values that a solver gives back."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Answer:
    """A solution."""

    moves: str
    """The moves, a tile at a time in either metric."""
    length: int
    """Its length in the solver's metric."""
    optimal: bool
    """Whether it is proven that no solution is shorter."""
    lower_bound: int
    """No solution is shorter than this."""
    method: str
    """How it was found."""
    nodes: int = field(repr=False, compare=False)
    """The positions that this method expanded."""
    patterns: str | None = field(repr=False, compare=False)
    """The set of pattern databases, where one was used."""
    stages: list[tuple[str, str]] = field(repr=False, compare=False)
    """With the option `method`: the name and the moves of each stage."""
    solutions: list[str] = field(repr=False, compare=False)
    """With the option `all` or `limit`: the shortest solutions."""
    count: int | None = field(repr=False, compare=False)
    """With those options: how many there are."""


@dataclass(frozen=True, slots=True)
class Grade:
    """An attempt, measured against a shortest solution. What is not proven is None."""

    outcome: str
    """solved, unfinished, illegal, unreadable, rightly_unsolvable or wrongly_unsolvable."""
    legal: bool
    """Whether every move can be read and made."""
    illegal_move: int | None
    """The number of the first that cannot, from 1."""
    error: str | None
    """What is wrong with it."""
    solved: bool
    """Whether the attempt ends at the goal."""
    length: int | None
    """Its length in the solver's metric."""
    shortest: int | None
    """The fewest moves from the start."""
    lost: int | None
    """The moves that it wastes."""
