import pytest

from poltroon import RandomDice, ScriptedDice, advance
from poltroon.aacs import events as e
from poltroon.aacs.champions import duel_between
from poltroon.aacs.doctrine.autoplay import autoplay
from poltroon.aacs.edits import edit
from poltroon.aacs.engine import apply
from poltroon.aacs.orders import Challenge
from poltroon.aacs.round.steps import step
from poltroon.errors import IllegalOrder
from poltroon.figures.bestiary import archetypes
from poltroon.figures.conversion import duel_traits
from poltroon.forecasts.simulation import simulate
from poltroon.rulebook.book import default_rulebook
from poltroon.sides import PARTY
from poltroon.swordplay.duel import Pick
from tests.support.rules import PARTY_MOVES, encounter, figure, only


def sides(rules=None):
    party = [figure("Ann", "sword", duel="str=6"), figure("Bo", "sword")]
    foes = [figure("Orc", "axe", duel="str=6"), figure("Rat", count=7)]
    return encounter(party, foes, range=4, rules=rules, temper="steady")


def duel(state, *dice):
    advance(state, ScriptedDice(PARTY_MOVES))
    edit(state, Challenge(("Ann", "Orc")))
    events, script = [], ScriptedDice(list(dice))
    while state.phase not in ("start", "over"):
        events += step(state, script)
    assert script.used == len(dice)
    return events


def test_hit_points_become_wounds_and_the_win_turns_the_next_round():
    state = sides()
    events = duel(state, 2, 6, 4, 6, 2, 6)
    ann, orc = state.named["Ann"], state.named["Orc"]
    assert (ann.wounds, ann.status, orc.status) == (12, "standing", "unconscious")
    assert state.range == 4 and not only(e.Attacked, events)
    advance(state, dice := ScriptedDice([1, 1]))  # morale with one in eight down; no initiative
    assert dice.used == 2 and state.moving == 0 and state.round == 2
    with pytest.raises(IllegalOrder):
        edit(state, Challenge(("Bo", "Rat 1")))


def test_the_winner_keeps_one_health():
    state = sides()
    duel(state, 2, 6, 5, 2, 6, 2, 6)
    assert state.named["Ann"].wounds == 13 and not state.named["Ann"].down


def test_if_both_fall_that_is_all():
    state = sides()
    duel(state, 6, 6, 6, 6)
    assert state.named["Ann"].down and state.named["Orc"].down and state.duel_winner is None


def test_its_own_hit_points_are_cut_by_its_wounds():
    state = sides()
    state.named["Ann"].wounds = 7
    assert duel_between(state, state.named["Orc"], state.named["Ann"]).hp == [3, 6]


def test_the_ready_made_fighter_is_swordplays_own():
    assert duel_traits(default_rulebook(), archetypes("fantasy")["Fighter"].sheet) == "str=6 hp=6"


def test_with_initiative_once_the_winner_moves_for_one_round_only():
    state = sides({"encounter": {"initiative_once": True}})
    duel(state, 2, 6, 6)
    movers = []
    for given in autoplay(state, (), 4):
        apply(state, given, RandomDice(len(movers)))
        movers += [state.moving] if state.phase == "orders" else []
    assert (movers[0], movers[-1]) == (1, 0)


def test_a_forecast_does_not_depend_on_a_secret_pick():
    advance(state := sides(), ScriptedDice(PARTY_MOVES))
    edit(state, Challenge(("Ann", "Orc"), stances=True))
    forecasts = []
    for stance in ("lunge", "feint"):
        apply(state, Pick(PARTY, stance), RandomDice())
        forecasts.append(simulate(state, "seed", range(20)))
    assert forecasts[0] == forecasts[1]
