"""Rewrites the text of every playthrough: `python -m tests.playthroughs`."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.playthroughs.recorder import record
from tests.playthroughs.scripts import SCRIPTS

for name, script in SCRIPTS.items():
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        transcript = asyncio.run(record(script, Path(folder), monkeypatch))
    Path(__file__).with_name(f"{name}.txt").write_text(transcript, "utf-8")
