"""Python's part in the test of agreement: every front end must give the answers of one table of questions."""

import dataclasses
import json
import shutil
from pathlib import Path
from typing import Any

import pytest

import slidebase

CRATES = Path(__file__).resolve().parents[2]
QUESTIONS = json.loads((CRATES / "slidebase/tests/agreement/questions.json").read_text())
OF_SOLVER = {"board", "goal", "blank"}


def ask(command: str, options: dict[str, Any], tables: Path) -> dict[str, Any]:
    solver = slidebase.Solver(tables=tables, **{name: options.pop(name) for name in OF_SOLVER & set(options)})
    if command == "sample":
        return {"position": str(solver.position(solver.sample(**options)[0]))}
    if command == "distance":
        return {"length": solver.distance(**options)}
    answer = solver.solve(**options)
    return dataclasses.asdict(answer) if answer else {"length": None}


@pytest.mark.parametrize("question", QUESTIONS)
def test_python_agrees_with_the_other_front_ends(question: dict[str, Any], tmp_path: Path) -> None:
    options = dict(question)
    expected = options.pop("expect")
    if options.pop("with_table", False):
        shutil.copy(CRATES / "slidebase-table/examples/3x3.sldb", tmp_path)
    try:
        answer = ask(options.pop("ask"), options, tmp_path)
    except (ValueError, slidebase.TableError) as error:
        answer = {"code": "bad_input" if isinstance(error, ValueError) else "missing_table", **vars(error)}
    assert {field: answer.get(field) for field in expected} == expected
    assert ("code" in answer) == ("code" in expected)
