from dataclasses import astuple, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from poltroon import RandomDice, duel_odds, fight_duel, parse_fighter
from poltroon.swordplay.duel import Duel
from poltroon.swordplay.fighter import Fighter
from poltroon.swordplay.odds import fairest_handicap, solve
from tests.support.icepool_duel import icepool_odds

fighters = st.builds(
    Fighter, st.just("A"), st.integers(1, 12), st.integers(1, 12), st.booleans(), st.integers(0, 3),
    st.integers(0, 10), st.integers(0, 10), st.booleans(), st.booleans(),
)  # fmt: skip


def duel(first, second):
    return Duel.between(parse_fighter(first), parse_fighter(second))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("A", "B", (0.482932, 0.482932, 0.034137)),
        ("A hp=3 hero", "B str=4", (0.780042, 0.219958, 0)),
        ("A hero", "B", (0.826906, 0.173094, 0)),
        ("A", "B str=4", (0.719545, 0.252855, 0.027600)),
    ],
)
def test_the_published_odds(first, second, expected):
    assert astuple(solve(duel(first, second)).odds) == pytest.approx(expected, abs=5e-7)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("A str=4", "B str=3 hp=4"),
        ("A str=3 hp=4 hero", "B str=4 hp=3 damage=1"),
        ("A str=5 hp=3 attack=2 tough", "B str=2 hp=4 armour=3 steady"),
        ("A str=2 hp=3 attack=3", "B str=3 hero attack=3"),
        ("A str=1 hp=2 hero", "B str=3 hp=1 hero"),
    ],
)
def test_the_solver_agrees_with_icepool(first, second):
    state = duel(first, second)
    solution = solve(state)
    expected = icepool_odds(*state.fighters, solution.parries)
    assert astuple(solution.odds) == pytest.approx(expected, abs=1e-9)


def test_no_single_change_improves_on_the_heros_play():
    state = duel("A str=2 hp=3 hero", "B str=2 hp=3")
    solution = solve(state)
    assert 0 < len(solution.parries) < 9
    for position in ((a, b) for a in (1, 2, 3) for b in (1, 2, 3)):
        assert (
            icepool_odds(*state.fighters, solution.parries ^ {position})[0]
            <= solution.odds.first + 1e-12
        )


@given(fighters, fighters)
def test_neither_corner_has_an_edge(first, second):
    there, back = duel_odds(first, second), duel_odds(second, first)
    assert astuple(there) == pytest.approx((back.second, back.first, back.draw), abs=1e-12)
    assert min(astuple(there)) >= 0


def test_played_duels_come_out_as_the_odds_say():
    first, second, dice = parse_fighter("A str=4 hero"), parse_fighter("B damage=2"), RandomDice(1)
    wins = sum(fight_duel(first, second, dice).winner == 0 for _ in range(1000))
    assert wins / 1000 == pytest.approx(duel_odds(first, second).first, abs=0.05)


def test_the_handicap_is_the_fairest_change_of_hit_points():
    state = duel("A", "B str=4")
    first, second = state.fighters
    handicap = fairest_handicap(state)
    options = [duel_odds(first, replace(second, hp=hp)) for hp in range(1, 30)]
    options += [duel_odds(replace(first, hp=hp), second) for hp in range(1, 7)]
    fairest = min(options, key=lambda odds: abs(odds.first - odds.second))
    assert astuple(handicap.odds) == pytest.approx(astuple(fairest))


def test_an_even_duel_needs_no_handicap():
    assert fairest_handicap(duel("A", "B")) is None
