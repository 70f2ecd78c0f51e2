"""How the bot answers a champion's challenge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from poltroon.aacs.champions import duel_between, solution, unnamed
from poltroon.aacs.state import Encounter
from poltroon.sides import Side
from poltroon.swordplay.duel import Duel
from poltroon.swordplay.fighter import Fighter
from poltroon.swordplay.odds import Odds
from poltroon.swordplay.stance_odds import solve_stances

WORTH_ACCEPTING = 0.45


@dataclass(frozen=True, slots=True)
class Pairing:
    champions: tuple[str, str]  # by side
    odds: Odds


def pairing(state: Encounter, one: str, other: str, stances: bool) -> Pairing:
    duel = duel_between(state, state.named[one], state.named[other], stances)
    odds = _stance_odds(*unnamed(duel), duel.hero_damage_bonus) if stances else solution(duel).odds
    return Pairing((duel.fighters[0].name, duel.fighters[1].name), odds)


@lru_cache(maxsize=256)
def _stance_odds(first: Fighter, second: Fighter, hero_damage_bonus: bool) -> Odds:
    return solve_stances(Duel.opening((first, second), hero_damage_bonus)).odds


def pairings(
    state: Encounter, challenger: str, foes: Sequence[str], stances: bool
) -> list[Pairing]:
    return [pairing(state, challenger, foe, stances) for foe in foes]


def best_answers(
    state: Encounter, challengers: Sequence[str], foes: Sequence[str], stances: bool
) -> dict[str, Pairing]:
    """Pair each challenger with the foe likeliest to win, judged quickly without stances."""
    side = state.named[foes[0]].side
    answers = {}
    for name in challengers:
        best = max(
            pairings(state, name, foes, stances=False), key=lambda found: found.odds.of(side)
        )
        answers[name] = pairing(state, name, best.champions[side], stances)
    return answers


def accepts(state: Encounter, side: Side, odds: Odds) -> bool:
    force = state.sides[side]
    temper = force.temper_now
    if force.leader and force.leader.temper and not force.emboldened:
        temper = force.leader.temper
    return temper == "berserk" or odds.of(side) >= WORTH_ACCEPTING
