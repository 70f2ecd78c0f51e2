"""A duel with stances, which is Poltroon's own addition. Play and the odds both read this."""

from typing import Literal, NamedTuple, get_args

from poltroon.swordplay.matchup import HIT, Matchup, Result

DuelStance = Literal["lunge", "guard", "feint"]
STANCES: tuple[DuelStance, ...] = get_args(DuelStance)
Cut = Literal["hit", "lunge", "riposte", "trick"]  # how blood was drawn
LUNGE_DAMAGE = 2

_BY_DIE: dict[DuelStance, tuple[Result, ...]] = {
    "lunge": ("fumble", "nothing", "nothing", "nothing", "hit", "hit"),
    "guard": ("fumble", "parry", "parry", "parry", "parry", "hit"),
    "feint": ("fumble", "nothing", "trick", "trick", "parry", "hit"),
}


class Throw(NamedTuple):
    """One fighter's d6, read in its stance."""

    stance: DuelStance
    results: tuple[Result, ...] = ()  # none while sitting out
    is_bare_hit: bool = False  # the die hits without any bonus


def throw(matchup: Matchup, stance: DuelStance, die: int | None) -> Throw:
    """Read a die. With a bonus, a fighter has every result from its die up to its total."""
    if die is None:
        return Throw(stance)
    found = _BY_DIE[stance][die - 1 : min(die + matchup.bonus, HIT)]
    ignored = ("nothing", "fumble") if matchup.bonus or matchup.fighter.steady else ("nothing",)
    results = tuple(dict.fromkeys(result for result in found if result not in ignored))
    return Throw(stance, results or ("nothing",), found[0] == "hit")


def extra_damage(how: Cut | None) -> int:
    return LUNGE_DAMAGE if how == "lunge" else 0


def cut(own: Throw, foe: Throw) -> Cut | None:
    if "hit" in own.results and "parry" not in foe.results:
        return "lunge" if own.stance == "lunge" else "hit"
    if "trick" in own.results and foe.stance == "guard":
        return "trick"
    if own.stance == "guard" and "parry" in own.results and foe.is_bare_hit:
        return "riposte"
    return None
