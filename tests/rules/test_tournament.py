import pytest

from poltroon import RandomDice, ScriptedDice, parse_fighter
from poltroon.step import Step
from poltroon.swordplay.tournament import Bout, Draw, Open, Tournament


def drawn(entrants):
    tournament = Tournament([parse_fighter(f"E{n} str=2") for n in range(entrants)])
    tournament.apply(Draw(), RandomDice(entrants))
    return tournament


@pytest.mark.parametrize("entrants", range(2, 65))
def test_everyone_but_the_champion_loses_exactly_once(entrants):
    tournament, dice = drawn(entrants), RandomDice(0)
    assert sorted(n for match in tournament.rounds[0] for n in match.entrants) == list(
        range(entrants)
    )
    while tournament.champion is None:
        tournament.apply(Step() if tournament.duel else Open(min(tournament.open_matches)), dice)
    losers = [
        n for matches in tournament.rounds for m in matches for n in m.entrants if n != m.winner
    ]
    assert sorted([*losers, tournament.champion]) == list(range(entrants))
    assert len(tournament.rounds) == (entrants - 1).bit_length()


def test_a_draw_is_refought_from_full_health():
    tournament = drawn(2)
    tournament.apply(Open(0), ScriptedDice([]))
    events = tournament.apply(Step(), ScriptedDice([6, 6, 2, 2]))
    assert isinstance(events[-1], Bout)
    assert (tournament.champion, tournament.duel.hp) == (None, [2, 2])
