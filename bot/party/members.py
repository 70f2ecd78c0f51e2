"""Each character as it stands: as saved, or as its figure is in this channel's fight."""

from dataclasses import dataclass, replace

from bot.campaign.library import Library, Saved
from bot.core.errors import Refusal
from bot.fights import store
from bot.fights.snapshots import EncounterSnapshot
from bot.party import wording
from poltroon.profile import Profile
from storage import fights, saved_items


@dataclass(frozen=True)
class Member:
    saved: Saved
    now: Profile  # with its wounds and spent uses as they are
    figure: str | None  # its name in the fight here


async def members(library: Library) -> list[Member]:
    caller, figures = library.caller, {}
    if await fights.is_busy(caller.db, caller.channel, "encounter"):
        snapshot = (await store.load(caller.as_command(), EncounterSnapshot)).snapshot
        links, named = snapshot.characters | snapshot.sources, snapshot.state.named
        figures = {id_: named[name] for name, id_ in links.items() if name in named}
    found = []
    for saved in map(
        Saved.of, await saved_items.of_everyone(caller.db, library.campaign.id, "character")
    ):
        now = saved.profile if library.campaign.wounds_carry else library.as_it_joins(saved.profile)
        if figure := figures.get(saved.id):
            now = replace(now, wounds=figure.wounds, spent=figure.spent)
        found.append(Member(saved, now, figure.name if figure else None))
    return found


async def member(library: Library, id_: int) -> Member:
    for found in await members(library):
        if found.saved.id == id_:
            return found
    raise Refusal(wording.GONE)
