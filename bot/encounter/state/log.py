"""Reading an encounter's log, without the steps that were undone."""

from collections.abc import Iterable

from poltroon.aacs.events import Event
from poltroon.records.games import ENCOUNTER
from poltroon.records.record import Entry


def surviving(entries: Iterable[Entry], first: int) -> list[Entry]:
    """`first` is the step of the first entry."""
    kept: dict[int, Entry] = {}
    for step, entry in enumerate(entries, first):
        if entry.undoes is not None:
            kept = {earlier: e for earlier, e in kept.items() if earlier < entry.undoes}
        kept[step] = entry
    return list(kept.values())


def surviving_events(entries: Iterable[Entry], first: int) -> list[Event]:
    logged = [event for entry in surviving(entries, first) for event in entry.events]
    return ENCOUNTER.events.validate_python(logged)
