"""A Gymnasium environment. It needs the extra: `pip install slidebase[gymnasium]`."""

from typing import Any, Literal, TypeAlias

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import OutOfTime, Solver

Board: TypeAlias = NDArray[np.int16]
Distance: TypeAlias = int | range | Literal["max"] | None


class SlidebaseEnv(gymnasium.Env[Board, np.int64]):
    """One sliding-tile puzzle.

    An episode starts `distance` moves from the goal, and ends there. The actions 0 to 3 move the blank up, down,
    left and right. Each is rewarded with -1, and an illegal one leaves the board as it is. The other arguments
    are those of `Solver`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012 - Gymnasium declares it so.

    def __init__(
        self, board: str, distance: Distance = None, render_mode: str | None = None, **options: Any
    ) -> None:
        self.solver = Solver(board, **options)
        self.distance = distance
        self.render_mode = render_mode
        # An array of one board, since the solver's calls take many.
        self._boards = self.solver.goal.array[None]
        self.observation_space = spaces.Box(
            self._boards.min(), self._boards.max(), self.solver.shape, np.int16
        )
        self.action_space = spaces.Discrete(4)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Board, dict[str, Any]]:
        """Starts at a uniformly random position. `options` may give this episode another `distance`."""
        super().reset(seed=seed)
        distance = (options or {}).get("distance", self.distance)
        if isinstance(distance, range):
            distance = int(self.np_random.choice(distance))
        self._boards = self.solver.sample(1, distance, seed=int(self.np_random.integers(2**63)))
        return self._boards[0].copy(), self._info()

    def step(self, action: int | np.int64) -> tuple[Board, float, bool, bool, dict[str, Any]]:
        self._boards, _ = self.solver.step(self._boards, np.reshape(action, 1))
        is_solved = bool(self.solver.is_solved(self._boards)[0])
        return self._boards[0].copy(), -1.0, is_solved, False, self._info()

    def render(self) -> Any:
        if self.render_mode != "ansi":
            return None
        rows = [row.split() for row in str(self.solver.position(self._boards[0])).rstrip("/").split("/")]
        width = max(len(label) for row in rows for label in row)
        return "".join(" ".join(label.rjust(width) for label in row) + "\n" for row in rows)

    def _info(self) -> dict[str, Any]:
        try:
            distance = self.solver.distance(self._boards[0])
        except OutOfTime:
            # Not None: a vector of environments gathers these into one array of integers.
            distance = -1
        # int8 is what `action_space.sample` takes as a mask.
        return {"action_mask": self.solver.legal_moves(self._boards)[0].astype(np.int8), "distance": distance}


gymnasium.register("Slidebase-v0", entry_point=f"{__name__}:SlidebaseEnv")
