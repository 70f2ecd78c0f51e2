"""Weapons and effects in plain words, from their keys alone, so that homebrew reads as stock."""

from bot.ui.words import band, count, listed, signed
from poltroon.rulebook.catalogue import Effect, Need, Weapon

NEEDS: dict[Need, str] = {
    "charged": "only against a charge",
    "charging": "only in a charge",
    "unseen": "only after a flank or an infiltration",
}


def describe_effect(effect: Effect, is_ability: bool = False) -> str:
    """Plain text. An ability never ends."""
    attacks = f"{listed(effect.to)} attacks".strip()
    unless = f" unless harmed by {listed(effect.unless, 'or')}" if effect.unless else ""
    parts = [
        effect.helpless and "cannot act",
        effect.attack and f"{signed(effect.attack)} to hit",
        effect.exposed and f"{signed(effect.exposed)} to {attacks} on it",
        effect.exposed and effect.front and "but not a flanker's",
        effect.aura and f"{signed(effect.aura)} to friends' attacks",
        effect.blocks and f"guards against {count(effect.blocks, 'attack')}",
        effect.resists and f"takes half of {listed(effect.resists)} harm",
        effect.immune and f"immune to {listed(effect.immune)}",
        effect.damage and f"takes {effect.damage} {effect.element or 'harm'} a round",
        effect.heals and f"heals {effect.heals} a round{unless}",
        effect.grit and "stays standing the first time that it would fall",
        effect.presence and f"its foes save or are {effect.presence}",
        not is_ability and _duration(effect),
    ]
    return ", ".join(part for part in parts if isinstance(part, str) and part) or "does nothing"


def _duration(effect: Effect) -> str:
    ends = [f"{effect.save} save", "a friend's help"] if effect.save else []
    ends += ["any harm"] if effect.wakes else []
    lasts = [f"for {count(effect.rounds, 'round')}"] if effect.rounds else []
    return " or ".join(lasts + ([f"until {listed(ends, 'or')}"] if ends else []))


def describe_blow(weapon: Weapon) -> str:
    """What a turn with it does, as plain text."""
    element = f" {weapon.element}" if weapon.element else ""
    parts = [
        weapon.damage and f"{weapon.damage}{element}",
        weapon.attacks and weapon.attacks > 1 and f"{weapon.attacks} attacks",
        weapon.area and weapon.area > 1 and f"catches {weapon.area}",
        weapon.inflicts and f"leaves {weapon.inflicts}",
        weapon.drain and "heals its user",
        weapon.adopts and f"its user is {weapon.adopts}",
        weapon.first and "strikes first",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def describe_limits(weapon: Weapon) -> str:
    parts = [
        weapon.needs and NEEDS[weapon.needs],
        weapon.uses and count(weapon.uses, "use"),
        weapon.recharge and f"recharges on {weapon.recharge}+",
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def best_ranges(weapon: Weapon) -> str:
    """Every range that ties for the best."""
    if (most := max((v for v in weapon.range if v is not None), default=None)) is None:
        return "reaches nothing"
    best = [number for number, value in enumerate(weapon.range, 1) if value == most]
    is_a_run = len(best) > 2 and best[-1] - best[0] == len(best) - 1
    where = f"{band(best[0])} to {band(best[-1])}" if is_a_run else listed(map(band, best))
    return f"best at {where} range"
