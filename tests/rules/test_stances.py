import random

import pytest

from poltroon import RandomDice, ScriptedDice, parse_fighter
from poltroon.sides import Side
from poltroon.step import Step
from poltroon.swordplay.duel import Duel, Pick
from poltroon.swordplay.stance_odds import solve_stances
from poltroon.swordplay.stances import STANCES


def duel(first="", second=""):
    return Duel.between(parse_fighter(f"A {first}"), parse_fighter(f"B {second}")).afresh(True)


@pytest.mark.parametrize(
    ("first", "second", "value", "mix"),
    [
        ("", "", 0.5, (0.204, 0.561, 0.235)),
        ("", "str=4", 0.709752, (0.212, 0.679, 0.109)),
        ("hp=2", "", 0.303629, (0.195, 0.375, 0.431)),
        ("hero", "", 0.736712, (0.133, 0.499, 0.367)),
        ("attack=3", "", 0.885914, (0, 0.306, 0.694)),
    ],
)
def test_the_odds_and_the_best_mix(first, second, value, mix):
    solution = solve_stances(state := duel(first, second))
    assert solution.odds.first + solution.odds.draw / 2 == pytest.approx(value, abs=5e-7)
    assert solution.mix(state, 0) == pytest.approx(mix, abs=5e-4)


@pytest.mark.parametrize(
    ("traits", "stances", "dice", "hp"),
    [
        ("", "lunge feint", [5, 2, 1], [6, 3]),
        ("", "lunge feint", [6, 5], [6, 6]),
        ("", "lunge guard", [5, 2, 4], [2, 6]),  # a riposte
        ("", "feint guard", [3, 2, 4], [6, 2]),  # a trick
        ("", "feint feint", [3, 4], [6, 6]),
        ("", "guard guard", [6, 6, 1, 2], [4, 5]),
        ("hero", "lunge guard", [4, 2], [6, 6]),  # a hit by the bonus alone draws no riposte
        ("attack=3", "feint guard", [3, 1, 2], [6, 4]),  # blood is drawn once
    ],
)
def test_a_round(traits, stances, dice, hp):
    state, script = duel(traits), ScriptedDice(dice)
    for fighter, stance in enumerate(stances.split()):
        state.apply(Pick(fighter, stance), script)
    state.apply(Step(), script)
    assert state.hp == hp and script.used == len(dice)
    assert state.to_pick == ([] if hp == [6, 6] else [0, 1])


@pytest.mark.parametrize("habit", [None, *STANCES])
def test_play_agrees_with_the_odds_and_no_habit_beats_the_best_mix(habit):
    start, chance, dice = duel("str=4 hp=5 tough", "hp=4 armour=1"), random.Random(1), RandomDice(1)
    solution, score, duels = solve_stances(start), 0, 2000
    for _ in range(duels):
        state = start.afresh(True)
        while not state.over:
            by_habit = habit and 1 in state.to_pick
            state.apply(
                Pick(Side.SECOND, habit) if by_habit else solution.next_input(state, chance), dice
            )
        score += {0: 1, 1: 0, None: 0.5}[state.winner]
    lead = score / duels - solution.odds.first - solution.odds.draw / 2
    assert lead > -0.035 and (habit or lead < 0.035)
