"""Standing orders, and lending a figure to the bot."""

from bot.encounter import wording
from bot.encounter.runner import encounters
from bot.encounter.state import seats
from bot.encounter.state.update import EncounterUpdate
from bot.fights.update import Purpose
from bot.ui.words import band, esc, roll_call
from poltroon.aacs import orders as o
from poltroon.aacs.state import Figure


@encounters.handler(Purpose("standing orders"))
async def standing(
    update: EncounterUpdate, goal: int | None, action: o.StandingAction | None, typed: str | None
) -> None:
    """With neither a range nor an action, clear the caller's standing orders."""
    snapshot, figures, told = update.snapshot, _seated(update, typed), []
    if goal:
        snapshot.standing_ranges[side := update.side(None)] = goal
        name = esc(update.state.sides[side].name)
        told.append(wording.STANDING_RANGE.format(side=name, range=band(goal)))
    if action and not figures:
        raise update.no_figure()
    for figure in figures if action or not goal else []:
        snapshot.seats[figure.name].standing = action
    if action:
        names = roll_call([figure.name for figure in figures])
        told.append(wording.STANDING_ACTION.format(figures=names, action=action))
    if not told:
        for side in filter(update.leads, {figure.side for figure in figures} or {seats.FOES}):
            snapshot.standing_ranges.pop(side, None)
    update.confirm(" ".join([*told, wording.STANDING_ENDS_BY]) if told else wording.STANDING_ENDED)


@encounters.handler(Purpose("away"))
async def go_away(update: EncounterUpdate, away: bool | None, typed: str | None) -> None:
    if not (names := [figure.name for figure in _seated(update, typed)]):
        raise update.no_figure()
    away = not update.snapshot.seats[names[0]].away if away is None else away
    for name in names:
        update.snapshot.seats[name].away = away
    update.confirm((wording.AWAY if away else wording.BACK).format(figures=roll_call(names)))


def _seated(update: EncounterUpdate, typed: str | None) -> list[Figure]:
    figures = [update.figure(typed)] if typed else update.own
    return [figure for figure in figures if figure.name in update.snapshot.seats]
