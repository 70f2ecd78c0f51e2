"""Waves: their morale, their numbering, and the edits that reach them before they arrive."""

import pytest

from poltroon import IllegalOrder, RandomDice, ScriptedDice
from poltroon.aacs import events as e
from poltroon.aacs import orders as o
from poltroon.aacs.doctrine.autoplay import autoplay, giving_up
from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.edits import edit
from poltroon.aacs.engine import apply
from poltroon.aacs.parley import outcome
from poltroon.aacs.round.steps import step
from poltroon.aacs.state import MAX_FIGURES, Boon, Force
from poltroon.figures.bestiary import archetypes, stock
from poltroon.figures.foe_lists import parse_foes
from poltroon.figures.foes import Group, muster
from poltroon.figures.sheet import Sheet
from poltroon.forecasts.balance import facing, lineup
from poltroon.rulebook.book import default_rulebook
from poltroon.sides import FOES, PARTY
from tests.support.rules import PARTY_MOVES, encounter, figure, only, play_round

HERO = figure("Hero", "sword")
MORALE_FAILS = [1, 1]
OUT_OF_REACH = 4  # of swords, so that a round takes no dice but morale and initiative


def orcs_and(*later):
    """Three steady orcs, and those who come later."""
    foes = [figure("Orc", "sword", count=3), *later]
    return encounter([HERO], foes, OUT_OF_REACH, temper="steady")


def kill(state, *names):
    for name in names:
        edit(state, o.Wound(name, 99))


def open_round(state, dice):
    events = []
    dice = ScriptedDice(dice)
    while state.phase != "move":
        events += step(state, dice)
    return events


def test_a_side_makes_no_morale_check_in_the_round_that_a_wave_joins_it():
    state = orcs_and(figure("Ogre", "club", arrives=2))
    play_round(state, PARTY_MOVES)
    kill(state, "Orc 1", "Orc 2")
    assert not only(e.MoraleChecked, play_round(state, PARTY_MOVES))


def test_a_side_that_lost_a_duel_makes_no_morale_check_as_a_wave_joins_it():
    state = orcs_and(figure("Ogre", "club", arrives=2))
    play_round(state, PARTY_MOVES)
    state.duel_winner = PARTY
    assert not only(e.MoraleChecked, play_round(state, []))


def test_a_side_still_checks_morale_before_its_wave_comes():
    state = orcs_and(figure("Ogre", "club", arrives=3))
    play_round(state, PARTY_MOVES)
    kill(state, "Orc 1", "Orc 2")
    (check,) = only(e.MoraleChecked, open_round(state, MORALE_FAILS + PARTY_MOVES))
    assert (check.side, check.held) == (FOES, False)


def test_losses_are_counted_among_those_who_stood_once_the_wave_had_come():
    state = orcs_and(figure("Ogre", "club", arrives=2))
    play_round(state, PARTY_MOVES)
    kill(state, "Orc 1", "Orc 2")
    play_round(state, PARTY_MOVES)
    assert not only(e.MoraleChecked, play_round(state, PARTY_MOVES))
    kill(state, "Orc 3")
    assert state.sides[FOES].share_down == 1 / 2
    assert only(e.MoraleChecked, open_round(state, MORALE_FAILS + PARTY_MOVES))


def test_a_wave_that_the_gm_brings_on_at_once_rallies_a_broken_side():
    state = orcs_and()
    kill(state, "Orc 1", "Orc 2")
    open_round(state, MORALE_FAILS + PARTY_MOVES)
    edit(state, o.Enlist(FOES, Sheet("Ogre"), arrives=1))
    assert not state.sides[FOES].broken
    assert state.sides[FOES].share_down == 0


@pytest.mark.parametrize(("distance", "ending"), [(3, o.Surrender(FOES)), (5, o.Scatter(FOES))])
def test_a_side_does_not_yield_or_scatter_while_a_wave_is_to_come(distance, ending):
    state = orcs_and(figure("Ogre", "club", arrives=5))
    kill(state, "Orc 1", "Orc 2")
    edit(state, o.SetRange(distance))
    open_round(state, MORALE_FAILS + PARTY_MOVES)
    assert giving_up(state, FOES) is None
    edit(state, o.Remove("Ogre"))
    assert giving_up(state, FOES) == ending


def test_a_side_does_not_yield_to_a_parley_while_a_wave_is_to_come():
    state = orcs_and(figure("Ogre", "club", arrives=5))
    kill(state, "Orc 1", "Orc 2")
    assert outcome(state, PARTY, 12) == [o.CallOff("truce")]
    edit(state, o.Remove("Ogre"))
    assert outcome(state, PARTY, 12) == [o.Surrender(FOES)]


def is_giving_way(event):
    match event:
        case e.Ended():
            return event.how in ("surrender", "escape") and event.winner == PARTY
        case e.Declared():
            return event.side == FOES and event.stance == "poltroon"
    return False


@pytest.mark.parametrize("doctrine", ["plain", "tactician", "wary"])
@pytest.mark.parametrize("heroes", [2, 4, 8])
def test_an_unhurt_ogre_never_surrenders_or_runs_as_it_arrives(heroes, doctrine):
    members = list(archetypes("fantasy").values())[:heroes]
    party = lineup(default_rulebook(), members, Force("Party", temper="fearless"))
    groups = parse_foes("3 goblins, ogre in round 3", stock("fantasy"), RandomDice(0))
    start = facing(party, groups)
    edit(start, o.Direct(FOES, doctrine=doctrine))
    arrivals = 0
    for seed in range(100):
        state = start.copy()
        dice = RandomDice(seed)
        arrived_in = None
        for given in autoplay(state):
            for event in apply(state, given, dice):
                if event == e.Edited("enlist", "Ogre"):
                    arrived_in = state.round
                    arrivals += 1
                if state.round == arrived_in:
                    assert not is_giving_way(event), f"seed {seed}: {event}"
    assert arrivals > 60


def test_a_wave_does_not_run_from_wounds_taken_before_it_came():
    heroes = [figure("Knight", "greatsword", upp="FFF777", armour="plate", count=6)]
    foes = [figure("Orc", "club", count=2), figure("Late", "club", arrives=2)]
    state = encounter(heroes, foes, OUT_OF_REACH, temper="steady")
    play_round(state, PARTY_MOVES)
    kill(state, "Orc 1")
    edit(state, o.Wound("Orc 2", 1))
    open_round(state, PARTY_MOVES)
    assert not Outlook(state, FOES).running
    play_round(state, [])
    open_round(state, PARTY_MOVES)
    assert Outlook(state, FOES).running
    edit(state, o.Wound("Orc 2", -1))
    assert not Outlook(state, FOES).running


def test_a_wave_counts_toward_the_thirty_of_a_side():
    state = orcs_and(figure("Imp", "club", count=MAX_FIGURES - 3, arrives=2))
    with pytest.raises(IllegalOrder) as refusal:
        edit(state, o.Enlist(FOES, Sheet("Straggler")))
    assert refusal.value.reason == "side_full"


def test_a_later_wave_is_numbered_after_the_earlier_ones():
    goblin = stock("fantasy")["Goblin"]
    groups = [Group(goblin, 2, arrives=5), Group(goblin, 1, arrives=3), Group(goblin, 2)]
    numbers = [profile.name.removeprefix("Goblin ") for profile in muster(groups)]
    assert numbers == ["4", "5", "3", "1", "2"]


@pytest.mark.parametrize(
    ("change", "key", "value"),
    [
        (o.Direct(FOES, "fearless"), "temper", None),
        (o.Stake("Late"), "vital", True),
        (o.Wound("Late", 3), "wounds", 3),
        (o.Grant("Late", "blessed", 1, rounds=3), "boons", (Boon("blessed", 1, 3),)),
        (o.Afflict("Late", "poisoned"), "afflictions", ["poisoned"]),
    ],
    ids=["direct", "stake", "wound", "grant", "afflict"],
)
def test_an_edit_reaches_a_figure_that_is_still_to_come_and_tells_nothing(change, key, value):
    state = orcs_and()
    edit(state, o.Enlist(FOES, Sheet("Late"), temper="berserk", arrives=2))
    play_round(state, PARTY_MOVES)
    assert getattr(state.anyone("Late"), key) != value
    assert edit(state, change) == []
    open_round(state, PARTY_MOVES)
    assert getattr(state.figure("Late"), key) == value


def test_a_wave_arrives_on_its_feet_however_it_was_wounded():
    state = orcs_and(figure("Ogre", "club", arrives=1))
    kill(state, "Ogre")
    open_round(state, PARTY_MOVES)
    assert state.figure("Ogre").status == "standing"
