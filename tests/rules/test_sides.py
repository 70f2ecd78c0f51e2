"""A side has its own type, but is stored, and may be given by a script, as 0 or 1."""

import json

from poltroon import (
    Declare,
    Flee,
    Move,
    RandomDice,
    ScriptedDice,
    advance,
    duel_odds,
    parse_fighter,
    pending,
    submit,
    suggest,
)
from poltroon.records.games import ENCOUNTER, dump
from poltroon.sides import FOES, PARTY
from tests.support.rules import PARTY_MOVES, encounter, figure


def opened(range=2):
    state = encounter([figure("Man", "sword")], [figure("Orc", "sword")], range)
    advance(state, ScriptedDice(PARTY_MOVES))
    return state


def test_each_side_is_the_other_s_other():
    assert PARTY.other is FOES
    assert FOES.other is PARTY


def test_a_script_may_give_orders_to_sides_0_and_1():
    state = opened(range=6)
    for order in (Move(0, "hold"), Declare(1, "stand"), Declare(0, "stand"), Flee(1)):
        submit(state, order)
    advance(state, ScriptedDice([]))
    assert state.ending == "escape"
    assert state.winner is PARTY


def test_a_script_may_ask_for_suggestions_to_sides_0_and_1():
    state = opened()
    dice = RandomDice(1)
    while pending(state):
        for order in suggest(state, 0) + suggest(state, 1):
            submit(state, order)
        advance(state, dice)
    assert state.ending == "defeat"


def test_a_script_may_ask_for_the_odds_of_fighters_0_and_1():
    odds = duel_odds(parse_fighter("Ann hp=9"), parse_fighter("Bo hp=2"))
    assert (odds.of(0), odds.of(1)) == (odds.first, odds.second)


def test_a_side_is_stored_as_0_or_1_and_loaded_as_a_side():
    state = opened()
    stored = dump(ENCOUNTER.states, state)
    orc = stored["sides"][1]["figures"][0]
    assert json.dumps([stored["moving"], orc["side"]]) == "[0, 1]"
    loaded = ENCOUNTER.load(stored, state.rules)
    assert loaded.moving is PARTY
    assert loaded.figure("Orc").side is FOES
