"""The examples of the manual."""

import doctest
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[3] / "docs" / "python.md"


def test_the_manual_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    results = doctest.testfile(str(MANUAL), module_relative=False, optionflags=doctest.ELLIPSIS)
    assert results.attempted > 10 and results.failed == 0
    assert (tmp_path / "3x3.png").read_bytes().startswith(b"\x89PNG")
