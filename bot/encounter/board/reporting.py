"""Where the account of a closed round goes: on the board, until the next one takes its place."""

from collections.abc import Sequence

from bot.encounter.board import wording
from bot.encounter.board.screens import report
from bot.encounter.board.screens.account import account
from bot.encounter.state.update import EncounterUpdate
from bot.ui.screen import Control, Screen, body_size
from poltroon.aacs.events import Attacked, Duelled, Event
from poltroon.aacs.view import View

ON_THE_BOARD = 1500  # characters; a longer account is posted above it

Round = tuple[list[Event], View]


def report_rounds(update: EncounterUpdate, closed: Sequence[Round], first_step: int) -> None:
    """Tell the first and last in full, and give a line to each between."""
    public, table, rounds = update.public, update.table, list(closed)

    def dice(first: View, last: View) -> Control:
        span = first_step, update.step, first.round, last.round
        return Control("dice", update.row.id, "", tuple(map(str, span)))

    def lines_of(events: list[Event]) -> list[str]:
        return account(events, public.cast(events), public.seats)

    def told(*these: Round) -> list[Screen]:
        lines = [line for events, _ in these for line in lines_of(events)]
        first, last = these[0][1], these[-1][1]
        return report.screens(
            report.title(first), lines or [wording.NOTHING_HAPPENED], dice(first, last)
        )

    last = [rounds.pop()]
    last_events, _ = last[0]
    if update.state.ending and not any(isinstance(e, Attacked | Duelled) for e in last_events):
        # It ended as a round opened, which belongs with the round before.
        if rounds:
            last.insert(0, rounds.pop())
        elif not lines_of(last_events):
            return
    screens = [table.last_round] if table.last_round else []
    if rounds:
        screens += told(rounds[0])
    if between := rounds[1:]:
        screens += report.digest_screens(between, dice(between[0][1], between[-1][1]))
    *pages, final = told(*last)
    if pages or body_size(final.lines) > ON_THE_BOARD:
        table.last_round = None
        update.fight.backlog += [*screens, *pages, final]
    else:
        table.last_round = final
        update.fight.backlog += screens
