"""How the bot answers a champion's challenge."""

import math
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
MOST_POSITIONS = 35_000  # pairs of hit points that one answer solves: all of any 30 sheets' duels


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


def best_answer(state: Encounter, challenger: str, foes: Sequence[str], stances: bool) -> Pairing:
    """Pair the challenger with the foe likeliest to win, judged quickly without stances."""
    side = state.named[foes[0]].side
    plain = [pairing(state, challenger, foe, False) for foe in _shortlist(state, challenger, foes)]
    best = max(plain, key=lambda found: found.odds.of(side))
    return pairing(state, challenger, best.champions[side], stances)


def _shortlist(state: Encounter, challenger: str, foes: Sequence[str]) -> list[str]:
    """All the foes, unless their duels are too large to solve. Then the mightiest that fit."""
    side = state.named[foes[0]].side
    duels = {foe: duel_between(state, state.named[challenger], state.named[foe]) for foe in foes}
    kept = set()
    positions = 0
    for foe in sorted(foes, key=lambda foe: -_edge(duels[foe], side)):
        if positions < MOST_POSITIONS:
            kept.add(foe)
            positions += math.prod(duels[foe].hp)
    return [foe for foe in foes if foe in kept]


def _edge(duel: Duel, side: Side) -> float:
    """Roughly, how many times longer the side's fighter lasts than the other."""

    def might(one: Fighter, other: Fighter) -> float:
        damage = max(1, (one.strength + 1) / 2 + one.damage - other.armour)
        return one.hp * damage * (1 + one.attack + one.hero)

    ours, theirs = duel.fighters[side], duel.fighters[side.other]
    return might(ours, theirs) / might(theirs, ours)


def accepts(state: Encounter, side: Side, odds: Odds) -> bool:
    force = state.sides[side]
    temper = force.temper_now
    if force.leader and force.leader.temper and not force.emboldened:
        temper = force.leader.temper
    return temper == "berserk" or odds.of(side) >= WORTH_ACCEPTING
