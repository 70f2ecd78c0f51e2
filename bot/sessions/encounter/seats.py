"""Who answers for which figure, and what the table may see."""

import zlib
from collections.abc import Iterable

from bot.sessions.fight import Fight
from bot.tables import EncounterTable
from bot.text.refusals import Refusal
from poltroon.aacs.events import Event
from poltroon.aacs.questions import Question, outstanding, pending
from poltroon.aacs.state import Figure
from poltroon.aacs.view import View, conceal, view
from poltroon.games import Event as AnyEvent

PARTY, FOES = 0, 1

EncounterFight = Fight[EncounterTable]


def answerer(fight: EncounterFight, question: Question) -> int | None:
    """The user who must answer, or None if the bot does."""
    table = fight.table
    if question.topic == "ruling":
        return fight.row.owner_id
    leader = table.state.sides[question.side].leader
    seat = table.seats.get(question.figure or (leader.name if leader else ""))
    if question.figure is None:
        has_orders = question.side in table.standing_ranges
        if has_orders or (question.topic == "flight" and table.slow):
            return None
    elif seat and seat.standing:
        return None
    if seat:
        return None if seat.away else seat.user
    return fight.row.owner_id if question.side in table.led_by_gm else None


def awaited(
    fight: EncounterFight, questions: Iterable[Question] | None = None
) -> dict[Question, int]:
    """The questions that people are to answer now. The slow pace asks a whole round's at once."""
    if questions is None:
        questions = (outstanding if fight.table.slow else pending)(fight.table.state)
    return {q: user for q in questions if (user := answerer(fight, q)) is not None}


def rulings(table: EncounterTable) -> list[tuple[str, str]]:
    """Who is waiting for the GM to rule, and on what."""
    return [
        (figure.name, figure.order.text or "")
        for side in table.state.sides
        for figure in side.standing
        if figure.order and figure.order.action == "other" and figure.ruling is None
    ]


def seated(table: EncounterTable) -> list[Figure]:
    return [figure for figure in table.state.figures() if figure.name in table.seats]


def figures_of(table: EncounterTable, user: int) -> list[Figure]:
    return [figure for figure in seated(table) if table.seats[figure.name].user == user]


def players(table: EncounterTable) -> dict[str, int]:
    return {figure.name: table.seats[figure.name].user for figure in seated(table)}


def concealed(table: EncounterTable) -> set[str]:
    foes = table.state.sides[FOES].figures if table.hidden else []
    return {figure.name for figure in foes if figure.name not in table.seats}


def public_view(table: EncounterTable, revealing: bool = False) -> View:
    return view(table.state, () if revealing else concealed(table))


def public_events(
    table: EncounterTable, events: Iterable[AnyEvent], revealing: bool = False
) -> list[Event]:
    ours = [event for event in events if isinstance(event, Event)]
    if revealing or not table.hidden:
        return ours
    # Listing who is shown also covers hidden figures that have since been removed.
    shown = set(table.state.named) - concealed(table)
    return [conceal(event, shown) for event in ours]


def token(name: str) -> str:
    """A name, short enough for a custom id and unchanged when the line is reordered."""
    return f"{zlib.crc32(name.encode()):x}"


def untoken(typed: str, names: Iterable[str]) -> str:
    for name in names:
        if token(name) == typed:
            return name
    raise Refusal("That choice is no longer there. Open **Orders…** again.")
