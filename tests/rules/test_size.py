"""The limit on a fight's work, and the budgets of forecasts."""

import itertools

import pytest

from poltroon.aacs import size
from poltroon.aacs.doctrine import challenges
from poltroon.errors import BadInput
from poltroon.figures.bestiary import stock
from poltroon.forecasts.balance import party_chances, threat
from poltroon.forecasts.budget import Budget
from poltroon.forecasts.picking import Wanted, pick_gang
from poltroon.forecasts.simulation import simulate
from poltroon.rulebook.book import default_rulebook
from tests.support.rules import encounter, figure

HEXES = {f"hex{n}": {"save": "END"} for n in range(size.MOST_CONDITIONS + 1)}
WALL = {"armour": {"wall": {"soak": 100}}}


def stalemate(**keys):
    sides = ([figure(name, "sword", armour="wall", **keys)] for name in "AB")
    return encounter(*sides, rules=WALL)


def readings(seconds):
    """A budget whose clock moves on a second each time that it is read, and that clock."""
    clock = itertools.count().__next__
    return Budget(clock, seconds), clock


def test_a_forecast_stops_a_fight_at_the_limit_and_counts_it_as_a_draw(monkeypatch):
    assert simulate(stalemate(), "seed", range(2)).too_large == 0
    monkeypatch.setattr(size, "MOST_DICE", 100)
    forecast = simulate(stalemate(), "seed", range(3))
    assert (forecast.too_large, forecast.chance(None)) == (3, 1)
    assert forecast.length(1) < 30


def test_specials_count_as_work_though_they_roll_no_dice(monkeypatch):
    monkeypatch.setattr(size, "MOST_DICE", 120)
    state = stalemate(attacks=["feint 1d2 special"])
    state.round = 59
    assert not size.is_too_large(state, dice=0)
    state.round = 60
    assert size.is_too_large(state, dice=0)


def test_a_scenario_cannot_make_one_round_endless():
    encounter([figure("A", conditions=list(HEXES)[1:])], [figure("B")], rules={"effects": HEXES})
    with pytest.raises(BadInput, match="at most 20 conditions"):
        encounter([figure("A", conditions=list(HEXES))], [figure("B")], rules={"effects": HEXES})
    with pytest.raises(BadInput, match="at most 200 rounds"):
        encounter([figure("A")], [figure("B")], round=[{}] * 201)


def test_too_many_presences_stop_a_fight_before_they_are_rolled():
    dreads = {f"dread{n}": {"presence": name} for n, name in enumerate(HEXES)}
    foes = [figure(f"Foe{chr(97 + n)}", abilities=[name]) for n, name in enumerate(dreads)]
    state = encounter([figure("A")], foes, rules={"effects": HEXES | dreads})
    forecast = simulate(state, "seed", range(1))
    assert (forecast.too_large, forecast.length(1)) == (1, 0)


def test_a_forecast_out_of_time_has_played_its_first_fights():
    state = encounter([figure("A", "sword")], [figure("B", "sword")])
    budget, _ = readings(3)
    assert simulate(state, "seed", range(50), budget=budget) == simulate(state, "seed", range(3))


def test_a_lobby_is_not_rated_on_too_few_fights():
    state = encounter([figure("A", "sword")], [figure("B", "sword")])
    assert party_chances(state, "seed", 20, readings(5)[0]) is None
    assert party_chances(state, "seed", 20, readings(500)[0]) == party_chances(state, "seed", 20)


def test_threats_and_picks_keep_to_their_budget():
    budget, clock = readings(20)
    assert threat(default_rulebook(), stock("fantasy")["Goblin"], 10_000, budget) > 0
    assert clock() < 120
    budget, clock = readings(20)
    assert pick_gang(stalemate(), Wanted.of("deadly"), "seed", budget).groups
    assert clock() < 30


def test_of_champions_too_many_to_solve_the_mightiest_answers(monkeypatch):
    foes = [figure(f"Foe{chr(97 + n)}", duel=f"str=6 hp={hp}") for n, hp in enumerate((4, 9, 5))]
    state = encounter([figure("A", duel="str=6 hp=6")], foes)
    names = [foe["name"] for foe in foes]
    exact = challenges.best_answer(state, "A", names, False)
    monkeypatch.setattr(challenges, "MOST_POSITIONS", 1)
    assert challenges._shortlist(state, "A", names) == ["Foeb"]
    assert challenges.best_answer(state, "A", names, False) == exact
