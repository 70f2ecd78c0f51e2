import pytest

from tests.support.monkey import let_loose


@pytest.mark.parametrize("seed", [0, 1, 3])
async def test_people_pressing_and_typing_at_random_break_nothing(tmp_path, monkeypatch, seed):
    done = await let_loose(tmp_path, monkeypatch, seed, steps=250)
    assert len(done) > 50 and done["fights verified"]
