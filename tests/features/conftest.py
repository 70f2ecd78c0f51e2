import pytest

from tests.support.desk import open_desk


@pytest.fixture
async def desk(tmp_path):
    async with open_desk(tmp_path / "poltroon.db") as desk:
        yield desk
