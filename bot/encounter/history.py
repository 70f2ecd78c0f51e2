"""An encounter read back from its log: the dice of a round, or the whole story."""

from collections.abc import Iterable

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import seats, wording
from bot.encounter.authority import look
from bot.encounter.screens import report
from bot.encounter.screens.arithmetic import dice_screen
from bot.encounter.screens.chronicle import chronicle
from bot.fights import store
from bot.ui.screen import Download
from poltroon.aacs.events import Event
from poltroon.games import ENCOUNTER
from poltroon.record import Entry


def surviving_events(entries: Iterable[Entry], first: int) -> list[Event]:
    """The events of steps from `first` on, without those that were undone."""
    kept: dict[int, Entry] = {}
    for step, entry in enumerate(entries, first):
        if entry.undoes is not None:
            kept = {earlier: e for earlier, e in kept.items() if earlier < entry.undoes}
        kept[step] = entry
    return ENCOUNTER.events.validate_python([e for entry in kept.values() for e in entry.events])


async def show_dice(caller: Caller) -> None:
    seen = await look(caller, ended_too=True)
    first, last, first_round, last_round = span = [caller.press.number(n) for n in range(4)]
    events = surviving_events(await store.entries(caller.db, seen.fight, first, last), first)
    rounds = report.split_rounds(seats.public_events(seen.snapshot, events, seen.is_gm))
    wanted = [e for n, round_ in rounds.items() if first_round <= n <= last_round for e in round_]
    screen = dice_screen(wanted, [side.name for side in seen.state.sides])
    await caller.show_pages(screen, caller.control.to("dice", *span))


async def export(caller: Caller, full: bool = False) -> None:
    """As Markdown. Hidden numbers are included only when the GM asks for them."""
    seen = await look(caller, ended_too=True)
    if full:
        seen.require_gm()
    if not seen.state.round:
        raise Refusal(wording.NOTHING_TO_EXPORT)
    entries = await store.entries(caller.db, seen.fight)
    events = seats.public_events(seen.snapshot, surviving_events(entries, 1), full)
    undos = sum(entry.undoes is not None for entry in entries)
    text = chronicle(
        seats.public_view(seen.snapshot, full), events, undos, seen.fight.public_seeds()
    )
    await caller.tell(
        wording.EXPORTED, Download(f"encounter-{seen.fight.row.id}.md", text.encode())
    )
