import pytest

from tests.support.room import open_room


@pytest.fixture
async def room(tmp_path, monkeypatch):
    async with open_room(tmp_path, monkeypatch) as room:
        yield room


@pytest.fixture
async def gm(room):
    """The fight's GM, made the campaign's too."""
    await room.slash(room.member("Owner", manage_guild=True), "campaign gm", member=room.gm)
    return room.gm
