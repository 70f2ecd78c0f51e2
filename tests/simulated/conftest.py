import pytest

from tests.support.room import open_room


@pytest.fixture
async def room(tmp_path, monkeypatch):
    async with open_room(tmp_path, monkeypatch) as room:
        yield room
