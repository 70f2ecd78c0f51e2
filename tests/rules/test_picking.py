import pytest

from poltroon.forecasts.balance import facing, mixed_parties, rating
from poltroon.forecasts.picking import Wanted, pick_gang
from poltroon.forecasts.simulation import simulate
from poltroon.rulebook.book import default_rulebook
from poltroon.sides import PARTY


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_a_picked_band_gives_the_fight_that_was_asked_for(difficulty):
    party, wanted = mixed_parties(default_rulebook(), 3)[0], Wanted.of(difficulty)
    state = facing(party, pick_gang(party, wanted, "seed").groups)
    forecast = simulate(state, "another", range(200), naive=wanted.naive)
    assert forecast.chance(PARTY) == pytest.approx(wanted.chance, abs=0.1)


def test_a_rating_is_the_nearest_aim():
    words = [rating(chance) for chance in (0.9, 0.85, 0.65, 0.3, 0.1)]
    assert words == ["easy", "fair", "hard", "deadly", "hopeless"]
