"""As a service, the exit code says whether it is worth starting again."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from filelock import FileLock

UNIT = (Path(__file__).parents[2] / "deploy" / "poltroon.service").read_text()
NEVER_RESTARTED = 2


@pytest.fixture(autouse=True)
def service(monkeypatch):
    assert "POLTROON_SERVICE=1" in UNIT and f"RestartPreventExitStatus={NEVER_RESTARTED}" in UNIT
    monkeypatch.setenv("POLTROON_SERVICE", "1")
    monkeypatch.setattr("gc.freeze", lambda: None)


def test_a_missing_token_is_a_failure(poltroon):
    run = poltroon("run")
    assert run.code == NEVER_RESTARTED and "DISCORD_TOKEN" in run.err


def test_a_passing_lock_is_retried(poltroon, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "token")
    with FileLock(f"{Path('poltroon.db').resolve()}.lock"):
        assert poltroon("run").code == 1
    connect = sqlite3.connect
    monkeypatch.setattr("storage.schema.sqlite3.connect", lambda path: connect(path, timeout=0))
    with closing(connect("poltroon.db", isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert poltroon("run").code == 1
