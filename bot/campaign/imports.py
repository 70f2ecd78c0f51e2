"""Reading characters or monsters from a file or a paste, into a draft that waits to be saved."""

import asyncio

from pydantic import TypeAdapter

from bot.campaign import screens, wording
from bot.campaign.library import rewritten
from bot.campaign.rosters import RosterKind, by_name, library_for, put, show_to_gms
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.ui.screen import Control
from bot.ui.words import count, esc
from poltroon.names import fold
from poltroon.profile import Profile
from poltroon.readers.roster import read_roster
from storage import saved_items

_IMPORT = TypeAdapter(tuple[list[Profile], list[str]])


async def keep_draft(caller: Caller, body: str) -> int:
    draft, now = caller.interaction or 0, caller.services.clock()
    async with caller.db.write() as tx:
        await saved_items.add_draft(tx, draft, caller.guild, caller.user, now, body)
    return draft


async def read_draft(caller: Caller, draft: int = 0) -> str:
    draft = draft or caller.control.subject
    if (body := await saved_items.draft(caller.db, draft, caller.guild, caller.user)) is None:
        raise Refusal(wording.DRAFT_GONE)
    return body


async def start(caller: Caller, kind: RosterKind, data: bytes | None) -> None:
    """Show what was understood, with a button to save it. With no data, ask for a paste."""
    library = await library_for(caller, kind)
    if data is None:
        await caller.responder.ask(screens.paste_form(Control(f"{kind}-pasted")))
        return
    roster = await caller.read(read_roster, data, library.rules)
    profiles = roster.kinds if kind == "monster" else roster.profiles
    draft = await keep_draft(caller, _IMPORT.dump_json((profiles, roster.warnings)).decode())
    await preview(caller, kind, draft)


async def pasted(caller: Caller, kind: RosterKind) -> None:
    await start(caller, kind, caller.press.fields.get("text", "").encode())


async def preview(caller: Caller, kind: RosterKind, draft: int = 0) -> None:
    control = Control(f"{kind}-preview", draft or caller.control.subject)
    profiles, warnings = _IMPORT.validate_json(await read_draft(caller, draft))
    held = set(map(fold, await by_name(caller, kind)))
    replacing = {profile.name for profile in profiles if fold(profile.name) in held}
    lines = await asyncio.to_thread(screens.understood, profiles, warnings, replacing)
    await caller.show_pages(screens.preview_screen(kind, len(profiles), lines, control), control)


async def save(caller: Caller, kind: RosterKind) -> None:
    library = await library_for(caller, kind)
    async with caller.db.write() as tx:
        profiles, _ = _IMPORT.validate_json(await read_draft(caller))
        held = {fold(name): old.profile for name, old in (await library.saved(kind)).items()}
        profiles = [rewritten(held[k], p) if (k := fold(p.name)) in held else p for p in profiles]
        activate = kind == "character" and await library.active_character() is None
        await put(tx, library.shelf(kind), profiles, activate)
        await saved_items.drop_draft(tx, caller.control.subject)
    text = wording.IMPORTED_AND_ACTIVE if activate else wording.IMPORTED
    await caller.tell(text.format(figures=count(len(profiles), kind), name=esc(profiles[0].name)))
    await show_to_gms(library, [(held.get(fold(profile.name)), profile) for profile in profiles])


async def drop(caller: Caller) -> None:
    await read_draft(caller)
    async with caller.db.write() as tx:
        await saved_items.drop_draft(tx, caller.control.subject)
    await caller.tell(wording.IMPORT_DROPPED)
