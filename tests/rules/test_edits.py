"""The GM's edits to figures that have left the fight, and to a side's courage."""

import pytest

from poltroon import IllegalOrder, RandomDice, ScriptedDice, advance
from poltroon.aacs import events as e
from poltroon.aacs import orders as o
from poltroon.aacs.edits import edit
from poltroon.figures.sheet import Sheet
from poltroon.sides import FOES
from tests.support.rules import PARTY_MOVES, encounter, figure, only, play_round

HERO = figure("Hero", "sword")


def test_a_goal_can_be_cleared_from_a_figure_that_escaped():
    state = encounter([HERO, figure("Child", vital=True)], [figure("Orc", "sword")], range=6)
    play_round(state, PARTY_MOVES, o.SlipAway("Child"))
    assert state.figure("Child").status == "escaped"
    edit(state, o.Stake("Child", vital=False))
    assert not state.figure("Child").vital
    with pytest.raises(IllegalOrder):
        edit(state, o.Stake("Child"))


@pytest.mark.parametrize("classic", [False, True])
def test_healing_a_figure_that_yielded_leaves_it_yielded(classic):
    rules = {"encounter": {"classic_wounds": classic}}
    state = encounter([HERO], [figure("Orc", "sword", count=2)], rules=rules)
    advance(state, RandomDice(1))
    for change in (o.Wound("Orc 1", 5), o.Yield("Orc 1"), o.Wound("Orc 1", -3)):
        edit(state, change)
    orc = state.figure("Orc 1")
    assert (orc.wounds, orc.status) == (2, "yielded")


def test_emboldened_foes_check_no_morale_and_keep_their_own_tempers():
    state = encounter([HERO], [], range=4, temper="steady")
    edit(state, o.Enlist(FOES, Sheet("Chief"), temper="steady"))
    edit(state, o.Enlist(FOES, Sheet("Brute"), temper="berserk"))
    edit(state, o.Wound("Chief", 99))
    edit(state, o.Embolden(FOES))
    assert not only(e.MoraleChecked, play_round(state, PARTY_MOVES))
    foes = state.sides[FOES]
    assert [foe.temper for foe in foes.figures] == ["steady", "berserk"]

    edit(state, o.Embolden(FOES, fearless=False))
    assert foes.temper_now == "berserk"
    assert only(e.MoraleChecked, advance(state, ScriptedDice([6, 6, *PARTY_MOVES])))
