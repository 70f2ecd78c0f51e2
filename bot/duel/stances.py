"""The three stance buttons, wherever a duel is fought with them."""

from bot.core.caller import Caller
from bot.ui.screen import Button, Control, Screen, note
from bot.ui.words import esc
from poltroon.swordplay.stances import STANCES, DuelStance

HOW = "Pick in secret: **Guard** beats a lunge, **Feint** beats a guard, **Lunge** beats a feint."


def buttons(control: Control, verb: str, *args: object) -> list[Button]:
    return [Button(s.capitalize(), control.to(verb, s, *args), "primary") for s in STANCES]


def pressed(caller: Caller) -> DuelStance:
    return next(stance for stance in STANCES if stance == caller.press.arg(0))


def picked_note(stance: DuelStance, fighter: str = "You") -> Screen:
    return note(f"{esc(fighter)} will {stance}. You can change that until both have picked.")
