"""Each character as it stands: as saved, or as its figure is in a fight."""

from dataclasses import dataclass, replace

from bot.campaign.library import Library, Saved
from bot.core.errors import Refusal
from bot.fights import store
from bot.party import wording
from poltroon.aacs.state import Figure
from poltroon.figures.profile import Profile
from storage import fights, saved_items

FIGHTS_SEARCHED = 25


@dataclass(frozen=True)
class Member:
    saved: Saved
    now: Profile  # with its wounds and spent uses as they are
    figure: str | None = None  # its name in a fight
    elsewhere: int | None = None  # that fight's channel, unless it is this one


async def _figures(library: Library) -> dict[int, tuple[Figure, int]]:
    """By character, with their channels. This channel's fight comes before any other."""
    caller, figures = library.caller, dict[int, tuple[Figure, int]]()
    for id_ in await fights.with_characters(caller.db, library.campaign.id, FIGHTS_SEARCHED):
        if fight := await store.by_id(caller.services, id_):
            snapshot, channel = fight.snapshot, fight.row.channel_id
            for name, character in (snapshot.characters | snapshot.sources).items():
                is_first = character not in figures or channel == caller.channel
                if name in snapshot.state.named and is_first:
                    figures[character] = snapshot.state.named[name], channel
    return figures


async def members(library: Library) -> list[Member]:
    caller, figures = library.caller, await _figures(library)
    found = []
    for saved in map(
        Saved.of, await saved_items.of_everyone(caller.db, library.campaign.id, "character")
    ):
        now = saved.profile if library.campaign.wounds_carry else library.as_it_joins(saved.profile)
        if saved.id not in figures:
            found.append(Member(saved, now))
            continue
        figure, channel = figures[saved.id]
        now = replace(now, wounds=figure.wounds, spent=figure.spent)
        found.append(
            Member(saved, now, figure.name, None if channel == caller.channel else channel)
        )
    return found


async def member(library: Library, id_: int) -> Member:
    for found in await members(library):
        if found.saved.id == id_:
            return found
    raise Refusal(wording.GONE)
