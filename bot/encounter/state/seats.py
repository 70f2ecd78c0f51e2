"""Who answers for which figure, and what the table may see."""

import zlib
from collections.abc import Iterable
from dataclasses import replace

from bot.core.errors import Refusal
from bot.encounter import wording
from bot.fights.fight import Fight
from bot.fights.snapshots import EncounterSnapshot, Newcomer, OpenChallenge
from poltroon.aacs.champions import is_time
from poltroon.aacs.events import Event, Parleyed
from poltroon.aacs.questions import Question, Topic, outstanding, pending
from poltroon.aacs.state import Figure
from poltroon.aacs.view import View, conceal, view
from poltroon.records.games import ENCOUNTER

PARTY, FOES = 0, 1

EncounterFight = Fight[EncounterSnapshot]


def answerer(fight: EncounterFight, question: Question) -> int | None:
    """The user who must answer, or None if the bot does."""
    snapshot = fight.snapshot
    if question.topic == "ruling":
        return fight.row.owner_id
    figure = question.figure or ((lead := commander(snapshot, question.side)) and lead.name)
    seat = snapshot.seats.get(figure or "")
    if question.figure is None:
        has_orders = question.side in snapshot.standing_ranges and question.topic != "champion"
        if has_orders or (question.topic == "flight" and snapshot.settings.slow):
            return None
    elif seat and seat.standing and question.topic == "act":
        return None
    if seat:
        return None if seat.away else seat.user
    return fight.row.owner_id if question.side in snapshot.settings.led_by_gm else None


def commander(snapshot: EncounterSnapshot, side: int) -> Figure | None:
    """Whose player chooses for a side: its leader's, or if they are absent, the next who is not."""
    line, settings = snapshot.state.sides[side], snapshot.settings
    if not (leader := line.leader):
        return None
    is_meant = (
        side != PARTY
        or side in settings.led_by_gm
        or (side in settings.leader_chosen and leader is line.figures[0])
    )
    if leader.name not in snapshot.seats and leader.name not in snapshot.vacated and is_meant:
        return leader
    played = [
        (f, seat) for f in line.standing if (seat := snapshot.seats.get(f.name)) and not seat.away
    ]
    return min(played, key=lambda pair: bool(pair[1].missed))[0] if played else leader


def is_opposed(snapshot: EncounterSnapshot, side: int) -> bool:
    """Whether a person is on the other side, who must not see this one's orders."""
    return 1 - side in snapshot.settings.led_by_gm or any(f.side != side for f in seated(snapshot))


def awaited(
    fight: EncounterFight, questions: Iterable[Question] | None = None
) -> dict[Question, int]:
    """The questions that people are to answer now. The slow pace asks a whole round's at once."""
    if parley := fight.snapshot.parley:
        return {Question("parley", parley.side): fight.row.owner_id}
    if challenge := fight.snapshot.challenge:
        topic: Topic = "consent" if challenge.is_answered else "champion"
        return {Question(topic, challenge.side, (str(u),)): u for u in challenge.waits_for}
    if questions is None:
        questions = (outstanding if fight.snapshot.settings.slow else pending)(fight.snapshot.state)
    return {q: user for q in questions if (user := answerer(fight, q)) is not None}


def may_challenge(snapshot: EncounterSnapshot, side: int) -> bool:
    """The surprised may not, or it would be a way out of their lost round."""
    is_busy = snapshot.parley or snapshot.challenge or snapshot.state.is_surprised(side)
    return is_time(snapshot.state) and side not in snapshot.challenged and not is_busy


def situation(snapshot: EncounterSnapshot, challenge: OpenChallenge) -> str:
    facts = []
    for name in sorted({name for pairing in challenge.pairings for name in pairing.champions}):
        figure, seat = snapshot.state.named.get(name), snapshot.seats.get(name)
        body = figure and (figure.sheet, figure.duel, figure.wounds, figure.status, figure.helpless)
        facts.append((body, seat and (seat.user, bool(seat.away))))
    return token(repr(facts))


def rulings(snapshot: EncounterSnapshot) -> list[tuple[str, str]]:
    """Who is waiting for the GM to rule, and on what."""
    return [
        (figure.name, figure.order.text or "")
        for side in snapshot.state.sides
        for figure in side.standing
        if figure.order and figure.order.action == "other" and figure.ruling is None
    ]


def seated(snapshot: EncounterSnapshot) -> list[Figure]:
    return [figure for figure in snapshot.state.figures() if figure.name in snapshot.seats]


def figures_of(snapshot: EncounterSnapshot, user: int) -> list[Figure]:
    return [figure for figure in seated(snapshot) if snapshot.seats[figure.name].user == user]


def players(snapshot: EncounterSnapshot) -> dict[str, int]:
    return {figure.name: snapshot.seats[figure.name].user for figure in seated(snapshot)}


def concealed(snapshot: EncounterSnapshot) -> set[str]:
    foes = snapshot.state.sides[FOES].figures if snapshot.settings.hidden else []
    return {figure.name for figure in foes if figure.name not in snapshot.seats}


def is_ambush(snapshot: EncounterSnapshot) -> bool:
    """Until the fight begins, the party does not know who is there."""
    state = snapshot.state
    return not state.round and (state.surprised == PARTY or bool(state.rolls_surprise))


def public_view(snapshot: EncounterSnapshot, revealing: bool = False) -> View:
    return view(snapshot.state, () if revealing else concealed(snapshot))


def public_events(
    snapshot: EncounterSnapshot, events: Iterable[Event], revealing: bool = False
) -> list[Event]:
    if revealing:
        return list(events)
    events = [replace(e, roll=None) if isinstance(e, Parleyed) and e.secret else e for e in events]
    if not snapshot.settings.hidden:
        return events
    # Listing who is shown also covers hidden figures that have since been removed.
    shown = set(snapshot.state.named) - concealed(snapshot)
    return [conceal(event, shown) for event in events]


def token(name: str) -> str:
    """A name, short enough for a custom id and unchanged when the line is reordered."""
    return f"{zlib.crc32(name.encode()):x}"


def request_token(newcomer: Newcomer) -> str:
    """So that the GM consents to what the button showed, and not to a request changed since."""
    return token(f"{newcomer.side} {newcomer.profile.sheet}")


def lineup_token(snapshot: EncounterSnapshot) -> str:
    return f"{zlib.crc32(ENCOUNTER.states.dump_json(snapshot.state)):x}"


def untoken(typed: str, names: Iterable[str]) -> str:
    for name in names:
        if token(name) == typed:
            return name
    raise Refusal(wording.CHOICE_GONE)
