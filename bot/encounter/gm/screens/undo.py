"""The Undo button, and what the table is told of an undo."""

from collections.abc import Sequence

from bot.fights.snapshots import LastChange
from bot.ui.screen import Button, Control, Screen, shorten
from bot.ui.words import esc, listed, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.state import Encounter


def undo_button(control: Control, last: LastChange | None, place: str) -> Button:
    """It names its step, so that it never takes back something other than it says."""
    label = f"Undo {last.what}".strip() if last else "Undo"
    return Button(label, control.to("undo", place, last.step if last else 0))


def undone_screen(
    gm: str, what: str, state: Encounter, rolled: bool, dropped: Sequence[o.Order]
) -> Screen:
    place = f"round {state.round}" if state.round else "the lobby"
    back = "" if what.endswith(place) else f", back to {place}"
    lines = [f"{esc(gm)} undid {esc(what) or 'a step'}{back}."]
    lines += ["Its dice are spent; new ones will be rolled."] if rolled else []
    sides = [state.sides[order.side].name for order in dropped if isinstance(order, o.SideOrder)]
    figures = [order.figure for order in dropped if not isinstance(order, o.SideOrder | o.Speak)]
    if names := list(dict.fromkeys(sides + figures)):
        lines.append(f"Orders given since for {shorten(roll_call(names), 1500)} no longer stand.")
    if speakers := [esc(order.figure) for order in dropped if isinstance(order, o.Speak)]:
        lines.append(f"What {shorten(listed(speakers), 1500)} said since must be said again.")
    return Screen("Undone", tuple(lines), tone="warning")
