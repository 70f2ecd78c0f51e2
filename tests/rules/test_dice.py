import re
from collections import Counter
from pathlib import Path

import pytest

from poltroon.dice import Formula, ProvableDice, ScriptedDice, ways_to_roll
from poltroon.errors import BadInput

SEED = bytes(range(32))


@pytest.mark.parametrize(
    ("typed", "read"),
    [("2d6+1", "2d6+1"), ("2D+1", "2d6+1"), ("d20", "1d20"), (" 3 d6 − 2", "3d6-2")],
)
def test_formulas_are_read_as_people_write_them(typed, read):
    assert str(Formula.parse(typed)) == read


@pytest.mark.parametrize(
    "typed", ["", "six", "0d6", "101d6", "2d0", "2d6+", "2d6+1+1", "9" * 5000 + "d6"]
)
def test_a_bad_formula_is_refused(typed):
    with pytest.raises(BadInput):
        Formula.parse(typed)


def test_scripted_dice_refuse_to_run_out_or_show_an_impossible_face():
    dice = ScriptedDice([5])
    with pytest.raises(BadInput, match="Die 1 is 5, but a d4"):
        dice.roll(4)
    with pytest.raises(BadInput, match="ran out after 1"):
        dice.roll()


def test_eight_or_more_comes_up_fifteen_times_in_thirty_six():
    assert [ways_to_roll(n) for n in (-3, 2, 8, 12, 13, 40)] == [36, 36, 15, 1, 0, 0]


def test_provable_dice_are_fair():
    dice = ProvableDice(SEED, "1")
    counts = Counter(dice.roll() for _ in range(6000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # the 99.9% point for five degrees of freedom


def test_provable_dice_resume_from_their_counter_and_depend_on_the_salt():
    def rolls(salt, drawn, count):
        dice = ProvableDice(SEED, salt, drawn)
        return [dice.roll() for _ in range(count)]

    assert rolls("1", 10, 10) == rolls("1", 0, 20)[10:]
    assert rolls("2", 0, 20) != rolls("1", 0, 20)


def test_the_worked_example_in_the_manual_is_what_the_dice_give():
    manual = (Path(__file__).parents[2] / "docs" / "dice.md").read_text()
    stated = re.search(r"the first five d6 are `([\d ]+)`", manual)[1]
    dice = ProvableDice(bytes(32), "1")
    assert stated == " ".join(str(dice.roll()) for _ in range(5))
