"""A sheet as a fighter for duels outside an encounter, where no foe is known."""

from dataclasses import replace

from poltroon.aacs.duellists import duellist
from poltroon.aacs.state import Figure
from poltroon.figures.bestiary import archetypes
from poltroon.figures.sheet import Sheet, refit
from poltroon.rulebook.book import BASES, Rulebook
from poltroon.sides import FOES, PARTY

YARDSTICK = "Fighter"  # who comes out as Swordplay's own strength 6 and 6 hit points
_SPELLINGS = {"str": "strength", "hp": "hp", "attack": "attack", "armour": "armour"}


def duel_traits(rules: Rulebook, sheet: Sheet) -> str:
    """A sheet's duelling traits, as text. Whatever blunts the yardstick's blows becomes armour."""
    figure = Figure(refit(rules, sheet), PARTY)
    yardstick = Figure(refit(rules, archetypes(BASES[0])[YARDSTICK].sheet), FOES)
    figure.equip(rules)
    yardstick.equip(rules)
    blunted = (
        duellist(rules, yardstick, yardstick).strength - duellist(rules, yardstick, figure).strength
    )
    fighter = replace(duellist(rules, figure, yardstick), armour=min(max(blunted // 2, 0), 10))
    values = {word: getattr(fighter, trait) for word, trait in _SPELLINGS.items()}
    return " ".join(f"{word}={value}" for word, value in values.items() if value)
