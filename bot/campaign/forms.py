"""Making or changing a character or a monster in one form."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple, replace
from typing import Any, get_args

from bot.campaign import screens, wording
from bot.campaign.imports import keep_draft, read_draft
from bot.campaign.library import Library, rewritten, shelf_entry
from bot.campaign.rosters import RosterKind, find_saved, library_for, put
from bot.core.caller import Caller
from bot.core.errors import Refusal, explanation
from bot.ui.screen import Button, Control, note
from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.aacs.sheet import AVERAGE_UPP, make_sheet, refit
from poltroon.balance import YARDSTICK
from poltroon.bestiary import (
    archetypes,
    as_character,
    find_archetype,
    random_character,
    random_upp,
    stock,
)
from poltroon.dice import RandomDice
from poltroon.errors import BadInput, PoltroonError
from poltroon.foes import find_kind
from poltroon.names import clean, fold, unknown
from poltroon.profile import Profile
from poltroon.readers.entries import is_nothing, parse_skills
from poltroon.readers.gear import sort_gear
from poltroon.rulebook import Rulebook
from poltroon.swordplay.fighter import with_traits
from storage import saved_items

RANDOM = "Random"


async def create(caller: Caller, kind: RosterKind, like: str | None) -> None:
    library = await library_for(caller, kind)
    base, name = library.rules.base, library.player_name
    if kind == "monster":
        profile = find_kind(like or YARDSTICK, stock(base))
    elif like == RANDOM:
        profile = random_character(base, name, RandomDice())
    else:
        profile = as_character(find_archetype(base, like or next(iter(archetypes(base)))), name)
    profile = replace(profile, sheet=refit(library.rules, profile.sheet))
    await _ask(caller, kind, 0, screens.form_values(profile, kind == "monster"))


async def edit(caller: Caller, kind: RosterKind, typed: str | None) -> None:
    saved = await find_saved(caller, kind, typed)
    await _ask(caller, kind, saved.id, screens.form_values(saved.profile, kind == "monster"))


async def fix(caller: Caller, kind: RosterKind) -> None:
    await _ask(caller, kind, caller.press.number(0), json.loads(await read_draft(caller)))


async def _ask(caller: Caller, kind: RosterKind, editing: int, values: Mapping[str, str]) -> None:
    form = screens.sheet_form(Control(f"{kind}-form", editing), values, kind == "monster")
    await caller.responder.ask(form)


async def submitted(caller: Caller, kind: RosterKind) -> None:
    library, editing = await library_for(caller, kind), caller.control.subject
    try:
        profile = await _save(library, kind, editing, caller.press.fields)
    except PoltroonError as error:
        draft = await keep_draft(caller, json.dumps(dict(caller.press.fields)))
        button = Button(
            wording.FIX_IT, Control(f"{kind}-fix", draft, "", (str(editing),)), "primary"
        )
        await caller.show(note(wording.FORM_REFUSED.format(refusal=explanation(error)), button))
        return
    if kind == "monster":
        with suppress(Refusal):  # the workers are busy, and `/bestiary` can measure it later
            profile = await library.measured(profile)
    remark = wording.SAVED if kind == "monster" or editing else wording.SAVED_AND_ACTIVE
    await caller.show(screens.card(profile, library.rules, remark))


async def _save(
    library: Library, kind: RosterKind, editing: int, values: Mapping[str, str]
) -> Profile:
    profile = _from_form(library.rules, values, kind == "monster")
    async with library.db.write() as tx:
        by_id = {saved.id: saved.profile for saved in (await library.saved(kind)).values()}
        if any(fold(p.name) == fold(profile.name) and id_ != editing for id_, p in by_id.items()):
            raise BadInput(wording.NAME_TAKEN.format(name=profile.name))
        if old := by_id.get(editing):
            shown = ("sheet", "temper", "doctrine") if kind == "monster" else ("sheet", "duel")
            changes = {key: getattr(profile, key) for key in shown}
            profile = rewritten(old, replace(old, threat=None, **changes))
            await saved_items.rewrite(tx, editing, *shelf_entry(profile))
        else:
            await put(tx, library.shelf(kind), [profile], activate=kind == "character")
    return profile


def _from_form(rules: Rulebook, values: Mapping[str, str], monster: bool) -> Profile:
    upp = values.get("upp", "").strip() or AVERAGE_UPP
    gear = sort_gear(rules, values.get("gear", ""))
    upp = random_upp(RandomDice()) if fold(upp) in ("roll", "random") else upp
    skills = parse_skills(values.get("skills", ""))
    sheet = make_sheet(rules, values.get("name", ""), upp, skills, *astuple(gear))
    extra = "" if is_nothing(values.get("extra", "")) else clean(values["extra"])
    if not monster:
        with_traits(sheet.name, extra, rules)
        return Profile(sheet, extra)
    manner: dict[str, Any] = {}
    for word in fold(extra).replace(",", " ").split():
        if word not in (known := get_args(Temper) + get_args(DoctrineName)):
            raise unknown("temper or doctrine", word, known)
        manner["temper" if word in get_args(Temper) else "doctrine"] = word
    return Profile(sheet, **manner)
