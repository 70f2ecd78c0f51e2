"""A fight that grows too large, in the terminal."""

from pathlib import Path

import pytest

from tests.features.test_size import ENDLESS


@pytest.mark.parametrize(("limit", "value"), [("MOST_DICE", 200), ("MOST_LOGGED", 20_000)])
def test_a_fight_past_the_limit_is_a_draw_that_verifies(poltroon, monkeypatch, limit, value):
    Path("s.toml").write_text(ENDLESS)
    with monkeypatch.context() as patch:
        patch.setattr(f"poltroon.aacs.size.{limit}", value)
        assert "grew too large" in poltroon("encounter", "s.toml").out
        result = poltroon("encounter", "s.toml", "--json", "--export", "r.json").json
    assert (result["ended"], result["winner"], result["too_large"]) == ("draw", None, True)
    assert poltroon("verify", "r.json").code == 0


def test_a_record_from_before_the_limit_still_verifies(poltroon, monkeypatch):
    Path("s.toml").write_text(ENDLESS)
    result = poltroon("encounter", "s.toml", "--rounds", 20, "--json", "--export", "r.json").json
    monkeypatch.setattr("poltroon.aacs.size.MOST_DICE", result["dice_used"] // 2)
    assert poltroon("verify", "r.json").code == 0


def test_a_forecast_of_fights_that_all_grow_too_large_stops_and_says_why(poltroon, monkeypatch):
    Path("s.toml").write_text(ENDLESS)
    monkeypatch.setattr("poltroon.aacs.size.MOST_DICE", 100)
    result = poltroon("forecast", "s.toml", "--json").json
    assert (result["fights"], result["draws"], result["too_large"]) == (5, 1, 1)
    assert "5 fights grew too large" in poltroon("forecast", "s.toml").out
