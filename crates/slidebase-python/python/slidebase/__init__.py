"""Shortest solutions of sliding-tile puzzles, from tablebases.

>>> import slidebase
>>> slidebase.Solver("3x3").solve("4 1 3/7 2 5/0 8 6").moves
'UURDRD'
"""

from ._native import OutOfTime, Position, Solver, TableError, __version__
from .results import Answer, Grade

__all__ = ["Answer", "Grade", "OutOfTime", "Position", "Solver", "TableError", "__version__"]
