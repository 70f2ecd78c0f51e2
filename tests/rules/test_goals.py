"""Waves, goals, rolled surprise and parleys."""

import pytest

from poltroon import RandomDice, advance, suggest
from poltroon.aacs import events as e
from poltroon.aacs import orders as o
from poltroon.aacs.edits import edit
from poltroon.aacs.parley import OFF_GUARD, outcome, reaction
from poltroon.aacs.round.steps import step
from poltroon.aacs.selection import as_typed, find_figures
from poltroon.aacs.view import view
from poltroon.dice import ScriptedDice
from poltroon.errors import BadInput
from poltroon.forecasts.simulation import simulate
from poltroon.sides import FOES, PARTY
from tests.support.rules import HIT, MISS, PARTY_MOVES, encounter, figure, only, play_round

FELLS = [*HIT, 6, 6, 6]
HERO = figure("Hero", "sword", upp="7F7777")


def frail(name, **more):
    return figure(name, "sword", upp="222777", **more)


def test_a_wave_joins_the_end_of_the_line_in_its_round_and_is_unseen_until_then():
    state = encounter([HERO], [frail("Late", arrives=2), frail("Orc")])
    play_round(state, [*PARTY_MOVES, *MISS, *MISS])
    assert "Late" not in str(view(state)) and "Late" not in state.result()["figures"]
    play_round(state, [*PARTY_MOVES, *MISS, *MISS, *MISS])
    assert [foe.name for foe in state.sides[1].figures] == ["Orc", "Late"]


def test_a_side_with_a_wave_to_come_is_not_defeated_and_only_the_next_wave_hurries():
    state = encounter([HERO], [frail("Orc"), frail("Next", arrives=5), frail("Last", arrives=9)])
    play_round(state, [*PARTY_MOVES, *FELLS])
    assert state.ending is None
    play_round(state, [*PARTY_MOVES, *MISS, *MISS])
    assert [foe.name for foe in state.sides[1].standing] == ["Next"]


def test_a_vital_figure_s_fall_ends_the_fight_at_once():
    state = encounter([HERO, figure("Slow", "sword")], [frail("Chief", vital=True), frail("Orc")])
    events = play_round(state, [*PARTY_MOVES, *FELLS])
    assert (state.ending, state.winner) == ("goal", 0) and len(only(e.Attacked, events)) == 1


def test_a_vital_figure_killed_before_the_fight_loses_it_in_round_1():
    state = encounter([HERO], [frail("Chief", vital=True), frail("Orc")])
    edit(state, o.Wound("Chief", 99))
    assert state.ending is None
    advance(state, ScriptedDice([]))
    assert (state.ending, state.winner, state.round) == ("goal", PARTY, 1)


def test_holding_out_past_the_round_limit_is_not_forecast_as_a_draw():
    knight = figure("Knight", armour="scales")  # which fists cannot harm
    rules = {"encounter": {"round_limit": 3}}
    state = encounter([knight], [knight | {"name": "Foe"}], rules=rules)
    edit(state, o.Hold(FOES, 5))
    forecast = simulate(state, "seed", range(5))
    assert (forecast.chance(FOES), forecast.length(0.5)) == (1, 5)


def test_a_side_that_holds_wins_as_that_round_ends():
    state = encounter([HERO], [frail("Orc")])
    edit(state, o.Hold(PARTY, 2))
    play_round(state, [*PARTY_MOVES, *MISS, *MISS])
    assert state.ending is None
    play_round(state, [*PARTY_MOVES, *MISS, *MISS])
    assert (state.ending, state.winner) == ("goal", 0)


def test_a_forecast_knows_of_waves_and_goals():
    def chance(*foes, holds=None):
        state = encounter([HERO], [frail("Orc"), *foes])
        edit(state, o.Hold(PARTY, holds))
        return simulate(state, "seed", range(100)).chance(0)

    wave = [figure(f"Ogre {n}", "sword", upp="F7F777", arrives=2) for n in (1, 2, 3)]
    assert chance(*wave) < 0.1 and min(chance(), chance(*wave, holds=1)) > 0.7


@pytest.mark.parametrize(("dice", "surprised"), [([6, 3], 1), ([1, 4], 0), ([5, 3], None)])
def test_surprise_goes_to_a_side_that_rolls_three_higher(dice, surprised):
    state = encounter([HERO], [frail("Orc")])
    state.rolls_surprise = True
    step(state, ScriptedDice(dice))
    assert state.surprised == surprised


def test_reactions_are_traveller_s():
    words = [reaction(total) for total in range(2, 9)]
    assert words == ["attacks", *["hostile"] * 3, "wary", "wary", "open"]


@pytest.mark.parametrize("temper", ["steady", "berserk", "fearless"])
def test_no_roll_makes_unbeaten_foes_yield_and_a_failed_parley_has_a_price(temper):
    state = encounter([HERO], [figure("Orc", "sword")], temper=temper)
    kinds = {total: type(outcome(state, PARTY, total)[0]) for total in range(2, 13)}
    assert kinds == {n: o.CallOff if n >= 8 and temper == "steady" else o.Grant for n in kinds}


@pytest.mark.parametrize(("total", "penalty"), [(2, -4), (3, -2), (7, -2)])
def test_a_failed_parley_leaves_those_who_called_it_off_guard_for_a_round(total, penalty):
    state = encounter([HERO], [frail("Orc")], temper="steady")
    advance(state, ScriptedDice(PARTY_MOVES))
    for change in outcome(state, PARTY, total):
        edit(state, change)
    hero, orc = only(e.Attacked, play_round(state, MISS + MISS))
    assert dict(hero.roll.modifiers)[OFF_GUARD] == penalty
    assert OFF_GUARD not in dict(orc.roll.modifiers)
    assert not state.figure("Hero").boons


def test_foes_who_are_losing_yield_on_a_good_roll():
    state = encounter([HERO], [figure("Orc", "sword"), frail("Imp")], temper="steady")
    edit(state, o.Wound("Imp", 99))
    assert [outcome(state, PARTY, total) for total in (9, 10)] == [
        [o.CallOff("truce")],
        [o.Surrender(FOES)],
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("wolves", "Wolf 1, Wolf 2, Wolf 3"),
        ("wolf 2-3", "Wolf 2, Wolf 3"),
        ("Wolf 1, 3 and hero", "Hero, Wolf 1, Wolf 3"),
        ("foes", "Wolf 1, Wolf 2, Wolf 3, Ogre"),
        ("Party", "Hero"),
    ],
)
def test_several_figures_as_a_gm_types_them(typed, meant):
    state = encounter([HERO], [*(frail(f"Wolf {n}") for n in (1, 2, 3)), frail("Ogre")])
    assert ", ".join(found.name for found in find_figures(state, typed)) == meant
    with pytest.raises(BadInput):
        find_figures(state, "Wolf 1, dragon")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("party", ["Hero"]),
        ('"party"', ["Party"]),
        (as_typed("Party"), ["Party"]),
        ("party, orc", ["Hero", "Orc"]),
        ('"Party", "Orc"', ["Party", "Orc"]),
        (f"orc and {as_typed('Party')}", ["Party", "Orc"]),
    ],
)
def test_party_means_the_side_and_a_figure_of_that_name_takes_quotes(typed, meant):
    state = encounter([HERO], [frail("Party"), frail("Orc")])
    assert [found.name for found in find_figures(state, typed)] == meant


@pytest.mark.parametrize("surprised", [{}, {"surprised": "Party"}])
def test_the_doctrine_shelters_a_vital_figure(surprised):
    state = encounter([HERO, frail("Child", vital=True)], [frail("Orc")], **surprised)
    while state.phase != "orders":
        step(state, RandomDice(1))
    assert [act.figure for act in suggest(state, PARTY) if act.shelter] == ["Child"]
