"""Where the account of a closed round goes: on the board, until the next one takes its place."""

from collections.abc import Sequence

from bot.encounter import wording
from bot.encounter.board.screens import report
from bot.encounter.board.screens.account import account
from bot.encounter.state.update import EncounterUpdate
from bot.ui.screen import Control, Screen, body_size
from poltroon.aacs.events import Attacked, Duelled, Event
from poltroon.aacs.view import View

ON_THE_BOARD = 1500  # characters; a longer account is posted above it

Round = tuple[list[Event], View]


def report_rounds(update: EncounterUpdate, closed: Sequence[Round], first_step: int) -> None:
    """The first and last in full, and a line for each between."""
    snapshot, state, rounds = update.snapshot, update.state, list(closed)

    def dice(first: View, last: View) -> Control:
        span = first_step, update.step, first.round, last.round
        return Control("dice", update.row.id, "", tuple(map(str, span)))

    def told(*these: Round) -> list[Screen]:
        lines = [line for events, _ in these for line in account(events, state, snapshot.seats)]
        first, last = these[0][1], these[-1][1]
        return report.screens(
            report.title(first), lines or [wording.NOTHING_HAPPENED], dice(first, last)
        )

    last = [rounds.pop()]
    if state.ending and not any(isinstance(event, Attacked | Duelled) for event in last[0][0]):
        if rounds:
            last.insert(
                0, rounds.pop()
            )  # it ended as a round opened, which belongs with the one before
        elif not account(last[0][0], state, snapshot.seats):
            return
    screens = [snapshot.last_round] if snapshot.last_round else []
    screens += told(rounds[0]) if rounds else []
    if between := rounds[1:]:
        screens += report.digest_screens(between, dice(between[0][1], between[-1][1]))
    *pages, final = told(*last)
    snapshot.last_round = None if pages or body_size(final.lines) > ON_THE_BOARD else final
    update.fight.backlog += screens if snapshot.last_round else [*screens, *pages, final]
