"""The Undo button, and what the table is told of an undo."""

from collections.abc import Sequence

from bot.encounter.state.knowledge import Known
from bot.ui.screen import Button, Screen, shorten
from bot.ui.words import esc, listed, roll_call
from poltroon.aacs import orders as o


def undo_button(known: Known, place: str) -> Button:
    """It names its step, so that it never takes back something other than it says."""
    label = f"Undo {known.last_change}".strip()
    return Button(label, known.control.to("undo", place, known.last_step))


def undone_screen(
    known: Known, gm: str, what: str, rolled: bool, dropped: Sequence[o.Order]
) -> Screen:
    place = f"round {known.view.round}" if known.view.round else "the lobby"
    back = "" if what.endswith(place) else f", back to {place}"
    lines = [f"{esc(gm)} undid {esc(what) or 'a step'}{back}."]
    if rolled:
        lines.append("Its dice are spent; new ones will be rolled.")
    sides, figures, speakers = [], [], []
    for order in dropped:
        if isinstance(order, o.SideOrder):
            sides.append(known.view.sides[order.side].name)
        elif not known.may_name(order.figure):
            continue
        elif isinstance(order, o.Speak):
            speakers.append(esc(order.figure))
        else:
            figures.append(order.figure)
    if names := list(dict.fromkeys(sides + figures)):
        lines.append(f"Orders given since for {shorten(roll_call(names), 1500)} no longer stand.")
    if speakers:
        lines.append(f"What {shorten(listed(speakers), 1500)} said since must be said again.")
    return Screen("Undone", tuple(lines), tone="warning")
