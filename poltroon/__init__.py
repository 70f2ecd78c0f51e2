"""The rules of Swordplay and AACS: a state, an input and dice go in, and events come out.

The names exported here are stable. Anything imported from a submodule may change.
"""

from poltroon.aacs.doctrine.autoplay import suggest
from poltroon.aacs.orders import Act, Declare, Flee, Move, Protect
from poltroon.aacs.questions import pending, submit
from poltroon.aacs.round.steps import advance
from poltroon.aacs.scenario import read_scenario
from poltroon.aacs.view import view
from poltroon.dice import Dice, RandomDice, ScriptedDice
from poltroon.errors import Ambiguous, BadInput, IllegalOrder, PoltroonError
from poltroon.rulebook.book import read_rulebook
from poltroon.swordplay.fighter import parse_fighter
from poltroon.swordplay.odds import duel_odds, fight_duel

__all__ = [
    "Act",
    "Ambiguous",
    "BadInput",
    "Declare",
    "Dice",
    "Flee",
    "IllegalOrder",
    "Move",
    "PoltroonError",
    "Protect",
    "RandomDice",
    "ScriptedDice",
    "advance",
    "duel_odds",
    "fight_duel",
    "parse_fighter",
    "pending",
    "read_rulebook",
    "read_scenario",
    "submit",
    "suggest",
    "view",
]
