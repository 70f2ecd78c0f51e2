"""An encounter read back from its log: the dice of a round, or the whole story."""

import asyncio
from collections.abc import Iterable

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.board.screens import report
from bot.encounter.board.screens.arithmetic import dice_screen
from bot.encounter.board.screens.chronicle import chronicle
from bot.encounter.state import seats
from bot.encounter.state.authority import look
from bot.fights import store
from bot.ui.screen import Download, Screen
from poltroon.aacs.events import Event
from poltroon.records.games import ENCOUNTER
from poltroon.records.record import Entry


def surviving(entries: Iterable[Entry], first: int) -> list[Entry]:
    """The steps from `first` on, without those that were undone."""
    kept: dict[int, Entry] = {}
    for step, entry in enumerate(entries, first):
        if entry.undoes is not None:
            kept = {earlier: e for earlier, e in kept.items() if earlier < entry.undoes}
        kept[step] = entry
    return list(kept.values())


def surviving_events(entries: Iterable[Entry], first: int) -> list[Event]:
    logged = [event for entry in surviving(entries, first) for event in entry.events]
    return ENCOUNTER.events.validate_python(logged)


async def show_dice(caller: Caller) -> None:
    seen = await look(caller, ended_too=True)
    first, last, first_round, last_round = span = [caller.press.number(n) for n in range(4)]
    entries = await store.entries(caller.db, seen.fight, first, last)

    def build() -> Screen:
        events = seats.public_events(seen.snapshot, surviving_events(entries, first), seen.is_gm)
        rounds = report.split_rounds(events)
        wanted = [
            e for n, round_ in rounds.items() if first_round <= n <= last_round for e in round_
        ]
        return dice_screen(wanted, [side.name for side in seen.state.sides])

    screen = await asyncio.to_thread(build)
    await caller.show_pages(screen, caller.control.to("dice", *span))


async def export(caller: Caller, full: bool = False) -> None:
    """As Markdown. Hidden numbers are included only when the GM asks for them."""
    seen = await look(caller, ended_too=True)
    if full:
        seen.require_gm()
    if not seen.state.round:
        raise Refusal(wording.NOTHING_TO_EXPORT)
    entries = await store.entries(caller.db, seen.fight)

    def build() -> str:
        events = seats.public_events(seen.snapshot, surviving_events(entries, 1), full)
        undos = sum(entry.undoes is not None for entry in entries)
        return chronicle(
            seats.public_view(seen.snapshot, full),
            events,
            undos,
            seen.fight.public_seeds(),
            seen.snapshot.title,
        )

    text = await asyncio.to_thread(build)
    await caller.tell(
        wording.EXPORTED, Download(f"encounter-{seen.fight.row.id}.md", text.encode())
    )
