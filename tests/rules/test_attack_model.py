"""The dice, the shown chances and the doctrine agree."""

import itertools

import pytest

from poltroon import Act, Declare, Move, ScriptedDice, advance, submit, suggest
from poltroon.aacs import events as e
from poltroon.aacs.doctrine.outlook import Outlook
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Grant
from poltroon.aacs.prospects import prospect
from poltroon.aacs.round.attack_model import blow, to_hit
from poltroon.aacs.round.steps import step
from poltroon.sides import FOES, PARTY
from tests.support.rules import PARTY_MOVES, encounter, figure, only

STARFARER = {"base": "starfarer"}


def facing(armour, *weapons, range=4, stance="stand"):
    gunner = figure("Ann", *weapons, skills={"missile": 0, "melee": 0, "magic": 0})
    state = encounter([gunner], [figure("Foe", armour=armour)], range, STARFARER)
    advance(state, ScriptedDice(PARTY_MOVES))
    for order in (Move(PARTY, "hold"), Declare(PARTY, "stand"), Declare(FOES, stance)):
        submit(state, order)
    while state.phase != "orders":
        step(state, ScriptedDice([]))
    return state


@pytest.mark.parametrize("weapon", ["laser rifle", "shotgun", "mace", "psi lance"])
@pytest.mark.parametrize("armour", ["reflec", "plate", "battle dress"])
@pytest.mark.parametrize(("stance", "boon"), [("stand", 0), ("poltroon", 1), ("stand", -2)])
def test_the_shown_chance_and_the_doctrines_are_those_of_the_dice(weapon, armour, stance, boon):
    state = facing(armour, weapon, range=1 if stance == "poltroon" else 2, stance=stance)
    edit(state, Grant("Ann", "luck", boon, 1))
    submit(state, Act("Ann", weapon=weapon))
    submit(state, Act("Foe", "other", text="cowers"))
    hits = 0
    for throw in itertools.product(range(1, 7), repeat=2):
        (attack,) = only(e.Attacked, step(state.copy(), ScriptedDice([*throw, *[1] * 5])))
        hits += attack.damage is not None

    ann, foe = state.figures()
    used = ann.stats.weapons[weapon]
    assert prospect(state, ann, foe, weapon).chance == hits / 36
    assert blow(used, 2, foe.stats.defence, to_hit(state, ann, foe, []), False).chance == hits / 36


@pytest.mark.parametrize(("armour", "weapon"), [("reflec", "rifle"), ("mesh", "laser rifle")])
def test_the_doctrine_does_not_fire_a_laser_at_reflec(armour, weapon):
    (order,) = suggest(facing(armour, "laser rifle", "rifle"), 0)
    assert order.weapon == weapon


def test_a_side_does_not_keep_to_a_range_that_suits_only_a_useless_laser():
    def move(armour):
        return Outlook(facing(armour, "laser rifle", "sword", range=3), PARTY).move()

    assert move("none")[0] == "open" and "open" not in move("reflec")


def test_the_default_weapon_still_ignores_the_targets_armour():
    state = facing("reflec", "rifle", "laser rifle")
    assert only(e.Attacked, step(state, ScriptedDice([1] * 9)))[0].weapon == "laser rifle"
