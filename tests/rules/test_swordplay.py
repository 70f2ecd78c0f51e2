import pytest

from poltroon import BadInput, IllegalOrder, ScriptedDice, fight_duel, parse_fighter
from poltroon.rulebook.book import with_house_rules
from poltroon.sides import Side
from poltroon.step import Step
from poltroon.swordplay.duel import Choose, Duel, Yield


def play(first, second, dice, rounds=1, rules=None):
    duel = Duel.between(parse_fighter(first, rules), parse_fighter(second, rules), rules)
    scripted = ScriptedDice(dice)
    for _ in range(rounds):
        duel.apply(Step(), scripted)
    assert scripted.used == len(dice)
    return duel


def test_the_authors_example():
    dice = ScriptedDice([4, 3, 3, 6, 2, 2, 5, 6, 6, 4, 5])
    duel = fight_duel(parse_fighter("Hero str=6 hp=3 hero"), parse_fighter("Captain str=4"), dice)
    assert duel.result() == {"rounds": 5, "winner": "Hero", "hp": {"Hero": 1, "Captain": 0}}
    assert dice.used == 11


def test_a_parry_cancels_a_hit_and_no_damage_is_rolled():
    assert play("A", "B", [6, 5]).hp == [6, 6]


def test_a_fumbler_misses_the_next_round_and_cannot_parry_in_it():
    assert play("A", "B", [1, 2, 6, 3], rounds=2).hp == [3, 6]


def test_a_blow_that_leaves_one_hit_point_stuns():
    assert play("A", "B", [6, 2, 5]).sitting_out == [0, 1]


def test_stunned_while_fumbling_misses_two_rounds():
    assert play("A", "B", [6, 1, 5]).sitting_out == [0, 2]


def test_stunned_while_sitting_out_misses_only_the_next_round():
    assert play("A", "B", [2, 1, 6, 5], rounds=2).sitting_out == [0, 1]


def test_starting_at_one_hit_point_does_not_stun():
    assert play("A hp=1", "B", [2, 2]).sitting_out == [0, 0]


def test_a_round_in_which_neither_rolls_still_counts():
    assert play("A", "B", [1, 1], rounds=2).round == 2


def test_both_can_fall_and_that_is_a_draw():
    duel = play("A", "B", [6, 6, 6, 6])
    assert (duel.over, duel.winner) == (True, None)


def test_a_damage_die_with_one_face_is_still_drawn():
    assert play("A str=1", "B", [6, 2, 1]).hp == [1, 5]


def test_two_heroes_fight_as_equals():
    assert play("A hero", "B hero", [5, 1]).sitting_out == [0, 1]


def test_the_hero_is_asked_only_when_both_hit():
    assert play("A hero", "B", [5, 2, 1]).clash is None
    duel = play("A hero", "B", [5, 6])
    with pytest.raises(IllegalOrder):
        duel.apply(Step(), ScriptedDice([]))
    duel.apply(Choose(parry=True), ScriptedDice([]))
    assert duel.hp == [6, 6]


def test_the_heros_damage_bonus_is_a_house_rule():
    rules = with_house_rules({"duel": {"hero_damage_bonus": True}})
    assert play("A hero", "B", [5, 2, 2]).hp == [6, 4]
    assert play("A hero", "B", [5, 2, 2], rules=rules).hp == [6, 3]


def test_traits():
    assert play("A attack=2 damage=3", "B armour=1", [4, 2, 1]).hp == [6, 3]
    assert play("A", "B armour=10", [6, 2, 6]).hp == [6, 5]
    assert play("A", "B steady tough", [6, 1, 5]).sitting_out == [0, 0]


def test_yielding_gives_the_other_the_win():
    duel = play("A", "B", [2, 2])
    duel.apply(Yield(Side.FIRST), ScriptedDice([]))
    assert duel.winner == 1


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (
            "Sir Aldric str=7 hero damage=1",
            {"name": "Sir Aldric", "hp": 7, "hero": True, "damage": 1},
        ),
        ("Hero", {"name": "Hero", "hero": False}),
        ("Tom the Tough", {"name": "Tom the Tough", "tough": False}),
        ("Tom tough steady", {"name": "Tom", "tough": True, "steady": True}),
        ("Tom STR = 4, Armor=2, Hero", {"strength": 4, "armour": 2, "hero": True}),
        ("Tom damage=1 flamebrand", {"damage": 3, "powers": ("flamebrand",)}),
        ("Tom hero hero=no", {"hero": False}),
    ],
)
def test_a_fighter_as_typed(typed, expected):
    fighter = parse_fighter(typed)
    assert {key: getattr(fighter, key) for key in expected} == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("A str=0", "strength must be 1 to 100"),
        ("A hp=101", "hp must be 1 to 100"),
        ("A attack=4", "attack must be 0 to 3"),
        ("A attack=3 trueblade", "attack must be 0 to 3"),
        ("A str=six", "whole number"),
        ("A strenght=4", "Did you mean “str"),
        ("A str=4 heroo", "Did you mean “hero”"),
    ],
)
def test_a_bad_fighter_is_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_fighter(typed)


def test_namesakes_are_told_apart():
    assert list(play("Bob", "Bob", [2, 2]).result()["hp"]) == ["Bob", "Bob 2"]
