from pathlib import Path

import pytest

from tests.playthroughs.recorder import record
from tests.playthroughs.scripts import SCRIPTS


@pytest.mark.parametrize("name", SCRIPTS)
async def test_a_whole_fight_reads_as_it_was_written_down(name, tmp_path, monkeypatch):
    """If the change is meant, `python -m tests.playthroughs` rewrites the files."""
    written = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    assert await record(SCRIPTS[name], tmp_path, monkeypatch) == written
