"""An encounter read back from its log: the dice of a round, or the whole story."""

from collections.abc import Iterable

from bot.sessions.caller import Caller, Press
from bot.sessions.encounter import seats
from bot.sessions.encounter.host import Encounters
from bot.text import report
from bot.text.arithmetic import arithmetic
from bot.text.chronicle import chronicle
from bot.text.refusals import Refusal
from bot.text.screen import Control, Download, Screen, note, paged
from poltroon.games import Event, load_events
from poltroon.record import Entry


def surviving_events(entries: Iterable[Entry], first: int) -> list[Event]:
    """The events of steps from `first` on, without those that were undone."""
    kept: dict[int, Entry] = {}
    for step, entry in enumerate(entries, first):
        if entry.undoes is not None:
            kept = {earlier: e for earlier, e in kept.items() if earlier < entry.undoes}
        kept[step] = entry
    return load_events([event for entry in kept.values() for event in entry.events])


class Accounts:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    async def dice(self, caller: Caller, press: Press) -> None:
        authority = await self.host.look(caller, press.control, ended_too=True)
        table = authority.fight.table
        first, last, first_round, last_round, page = map(press.number, range(5))
        events = surviving_events(await self.host.entries(authority.fight, first, last), first)
        rounds = report.split_rounds(seats.public_events(table, events, authority.is_gm))
        wanted = [
            e for n, round_ in rounds.items() if first_round <= n <= last_round for e in round_
        ]
        lines = arithmetic(wanted, [side.name for side in table.state.sides])
        control = press.control.to("dice", first, last, first_round, last_round)
        await caller.outlet.whisper(paged(Screen("The dice", tuple(lines)), control, page))

    async def export(
        self, caller: Caller, full: bool = False, control: Control | None = None
    ) -> None:
        """As Markdown. Hidden numbers are included only when the GM asks for them."""
        authority = await self.host.look(caller, control, ended_too=True)
        fight = authority.fight
        if full:
            authority.require_gm()
        if not fight.table.state.round:
            raise Refusal("The fight has not begun, so there is nothing to export yet.")
        entries = await self.host.entries(fight)
        text = chronicle(
            seats.public_view(fight.table, full),
            seats.public_events(fight.table, surviving_events(entries, 1), full),
            sum(entry.undoes is not None for entry in entries),
            fight.public_seeds(),
        )
        download = Download(f"encounter-{fight.row.id}.md", text.encode())
        await caller.outlet.whisper(note("The fight so far, as Markdown."), download)

    async def press_export(self, caller: Caller, press: Press) -> None:
        await self.export(caller, control=press.control)
