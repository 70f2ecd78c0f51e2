"""Standing orders, and lending a figure to the bot."""

from bot.encounter.orders import wording
from bot.encounter.runner import encounters
from bot.encounter.state import rights
from bot.encounter.state.parts import Seat
from bot.encounter.state.update import EncounterUpdate
from bot.ui.words import band, esc, roll_call
from poltroon.aacs import orders as o
from poltroon.sides import FOES


@encounters.handler("standing orders", who=rights.player)
async def standing(
    update: EncounterUpdate, goal: int | None, action: o.StandingAction | None, typed: str | None
) -> None:
    """With neither a range nor an action, clear the caller's standing orders."""
    seats = _seats(update, typed)
    if not (goal or action):
        _clear(update, seats)
        return
    told = []
    if goal:
        side = update.side(None)
        update.table.standing_ranges[side] = goal
        name = esc(update.view.sides[side].name)
        told.append(wording.STANDING_RANGE.format(side=name, range=band(goal)))
    if action:
        if not seats:
            raise update.no_figure()
        for seat in seats.values():
            seat.standing = action
        told.append(wording.STANDING_ACTION.format(figures=roll_call(list(seats)), action=action))
    update.confirm(" ".join([*told, wording.STANDING_ENDS_BY]))


def _clear(update: EncounterUpdate, seats: dict[str, Seat]) -> None:
    for seat in seats.values():
        seat.standing = None
    sides = {update.model.named[name].side for name in seats} or {FOES}
    for side in filter(update.leads, sides):
        update.table.standing_ranges.pop(side, None)
    update.confirm(wording.STANDING_ENDED)


@encounters.handler("away", who=rights.player)
async def go_away(update: EncounterUpdate, away: bool | None, typed: str | None) -> None:
    seats = _seats(update, typed)
    if not seats:
        raise update.no_figure()
    if away is None:
        away = not next(iter(seats.values())).away
    for seat in seats.values():
        seat.away = away
    update.confirm((wording.AWAY if away else wording.BACK).format(figures=roll_call(list(seats))))


def _seats(update: EncounterUpdate, typed: str | None) -> dict[str, Seat]:
    """Those of the named figure, or else of all the caller's."""
    names = [figure.name for figure in ([update.figure(typed)] if typed else update.own)]
    return {name: seat for name, seat in update.seats.items() if name in names}
