"""A player's characters and a campaign's monsters: the same shelf, kept the same way."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, get_args

from pydantic import TypeAdapter

from bot import limits
from bot.sessions.caller import Caller, Press, keeping
from bot.sessions.campaigns import require_runs
from bot.sessions.library import Library, Saved, require_space, shelf_entry
from bot.sessions.services import Services
from bot.text import sheets
from bot.text.refusals import Refusal, wording
from bot.text.screen import Button, Control, Download, Screen, note, paged, shorten
from bot.text.words import count, esc
from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.aacs.sheet import AVERAGE_UPP, make_sheet
from poltroon.bestiary import archetypes, as_character, random_character, random_upp, stock
from poltroon.dice import RandomDice
from poltroon.errors import BadInput, PoltroonError
from poltroon.foes import find_kind
from poltroon.names import clean, find, fold, unknown
from poltroon.profile import Profile
from poltroon.readers.entries import is_nothing, parse_skills, split_list
from poltroon.readers.export import Format, write_roster
from poltroon.readers.roster import read_roster
from poltroon.rulebook import Rulebook
from poltroon.swordplay.fighter import with_traits
from storage import shelves
from storage.database import Transaction

RANDOM = "Random"
SMALL_FILE = 8000  # bytes of text that can be read without holding up a click

_IMPORT = TypeAdapter(tuple[list[Profile], list[str]])


class Rosters:
    def __init__(self, services: Services, kind: Literal["character", "monster"]) -> None:
        self.services, self.kind = services, kind
        self.monsters = kind == "monster"

    def _control(self, verb: str, subject: int = 0, *args: object) -> Control:
        return Control(f"{self.kind}-{verb}", subject, "", tuple(map(str, args)))

    async def _library(self, caller: Caller) -> Library:
        library = await Library.at(self.services, caller)
        if self.monsters:
            require_runs(caller, library.campaign)
        return library

    async def names(self, caller: Caller) -> list[str]:
        return list(await (await self._library(caller)).saved(self.kind))

    async def _find(self, library: Library, typed: str | None) -> Saved:
        """By name, or else the active one."""
        saved = await library.saved(self.kind)
        if not saved:
            raise Refusal(f"There is no {self.kind} saved here. `/{self.kind} create` makes one.")
        if typed:
            return saved[find(f"{self.kind} called", typed, saved)]
        for candidate in saved.values():
            if candidate.active:
                return candidate
        raise Refusal("Say which, with `name:`.")

    async def create(self, caller: Caller, like: str | None) -> None:
        library = await self._library(caller)
        if self.monsters:
            profile = find_kind(like or "Soldier", stock())
        elif like == RANDOM:
            profile = random_character(library.player_name, RandomDice())
        else:
            kind = find("archetype", like or "Fighter", archetypes())
            profile = as_character(archetypes()[kind], library.player_name)
        await self._ask(caller, 0, sheets.form_values(profile, self.monsters))

    async def edit(self, caller: Caller, typed: str | None) -> None:
        saved = await self._find(await self._library(caller), typed)
        await self._ask(caller, saved.id, sheets.form_values(saved.profile, self.monsters))

    async def _ask(self, caller: Caller, editing: int, values: Mapping[str, str]) -> None:
        await caller.outlet.ask(
            sheets.sheet_form(self._control("form", editing), values, self.monsters)
        )

    async def submitted(self, caller: Caller, press: Press) -> None:
        library = await self._library(caller)
        try:
            profile = await self._save_form(library, press.control.subject, press.fields)
        except PoltroonError as error:
            draft = await self._keep_draft(caller, json.dumps(dict(press.fields)))
            fix = Button("Fix it…", self._control("fix", draft, press.control.subject), "primary")
            await caller.outlet.whisper(note(f"{wording(error)} Nothing was saved yet.", fix))
            return
        remark = (
            "Saved."
            if self.monsters or press.control.subject
            else "Saved, and active: **Join** brings it."
        )
        await caller.outlet.whisper(sheets.card(profile, library.rules, remark))

    async def fix(self, caller: Caller, press: Press) -> None:
        await self._ask(caller, press.number(0), json.loads(await self._draft(caller, press)))

    async def _save_form(
        self, library: Library, editing: int, values: Mapping[str, str]
    ) -> Profile:
        profile = _from_form(library.rules, values, self.monsters)
        async with self.services.db.write() as tx:
            by_id = {saved.id: saved.profile for saved in (await library.saved(self.kind)).values()}
            if any(
                fold(p.name) == fold(profile.name) and id_ != editing for id_, p in by_id.items()
            ):
                raise BadInput(
                    f"“{profile.name}” is saved already. Choose another name, or edit it."
                )
            if old := by_id.get(editing):
                changed: dict[str, Any] = {"temper": profile.temper, "doctrine": profile.doctrine}
                profile = replace(
                    old,
                    sheet=profile.sheet,
                    **(changed if self.monsters else {"duel": profile.duel}),
                )
                shelves.rewrite(tx, editing, *shelf_entry(profile)[:2])
            else:
                await self._put(tx, library, [profile], activate=True)
        return profile

    async def _put(
        self, tx: Transaction, library: Library, profiles: Sequence[Profile], activate: bool
    ) -> None:
        shelf = library.shelf(self.kind)
        shelves.put(tx, shelf, [shelf_entry(profile) for profile in profiles])
        most = limits.MONSTERS_PER_CAMPAIGN if self.monsters else limits.CHARACTERS_PER_USER
        await require_space(tx, shelf, most, f"{self.kind}s")
        if activate and not self.monsters:
            shelves.activate(tx, shelf, fold(profiles[0].name))

    async def _keep_draft(self, caller: Caller, body: str) -> int:
        assert caller.interaction
        async with self.services.db.write() as tx:
            shelves.add_draft(
                tx, caller.interaction, caller.guild, caller.user, self.services.clock(), body
            )
        return caller.interaction

    async def _draft(self, caller: Caller, press: Press) -> str:
        body = await shelves.draft(
            self.services.db, press.control.subject, caller.guild, caller.user
        )
        if body is None:
            raise Refusal(
                "That was saved or dropped already, or is over a day old. Start it again."
            )
        return body

    async def start_import(self, caller: Caller, data: bytes | None) -> None:
        """Show what was understood, with a button to save it. With no data, ask for a paste."""
        library = await self._library(caller)
        if data is None:
            await caller.outlet.ask(sheets.paste_form(self._control("pasted")))
            return
        if len(data) <= SMALL_FILE and not data.startswith(b"PK"):
            roster = read_roster(data, library.rules)
        else:
            with self.services.simulating(caller):
                roster = await self.services.workers.run(read_roster, data, library.rules)
        profiles = roster.kinds if self.monsters else roster.profiles
        draft = await self._keep_draft(
            caller, _IMPORT.dump_json((profiles, roster.warnings)).decode()
        )
        await self.preview(caller, Press(self._control("preview", draft)))

    async def pasted(self, caller: Caller, press: Press) -> None:
        text = press.fields.get("text", "")
        async with keeping(text):
            await self.start_import(caller, text.encode())

    async def preview(self, caller: Caller, press: Press) -> None:
        profiles, warnings = _IMPORT.validate_json(await self._draft(caller, press))
        held, draft = set(map(fold, await self.names(caller))), press.control.subject
        replacing = {profile.name for profile in profiles if fold(profile.name) in held}
        buttons = (
            Button("Save", self._control("save", draft), "success"),
            Button("Cancel", self._control("drop", draft)),
        )
        lines = tuple(sheets.understood(profiles, warnings, replacing))
        screen = Screen(
            f"{count(len(profiles), self.kind)} understood",
            lines,
            footer="Nothing is saved yet.",
            rows=(buttons,),
        )
        await caller.outlet.whisper(paged(screen, self._control("preview", draft), press.number(0)))

    async def save_import(self, caller: Caller, press: Press) -> None:
        library = await self._library(caller)
        async with self.services.db.write() as tx:
            profiles, _ = _IMPORT.validate_json(await self._draft(caller, press))
            activate = not self.monsters and await library.active_character() is None
            await self._put(tx, library, profiles, activate)
            shelves.drop_draft(tx, press.control.subject)
        active = f" {esc(profiles[0].name)} is active; `/character use` picks another." * activate
        await caller.tell(f"Saved {count(len(profiles), self.kind)}.{active}")

    async def drop_import(self, caller: Caller, press: Press) -> None:
        await self._draft(caller, press)
        async with self.services.db.write() as tx:
            shelves.drop_draft(tx, press.control.subject)
        await caller.tell("Nothing was saved.")

    async def show_all(self, caller: Caller, press: Press | None = None) -> None:
        saved = await (await self._library(caller)).saved(self.kind)
        lines = tuple(
            "★ " * item.active
            + shorten(sheets.summary(item.profile.sheet), 300)
            + (f" · {count(item.profile.wounds, 'wound')}" if item.profile.wounds else "")
            for item in saved.values()
        ) or (f"None yet. Use `/{self.kind} create` or `/{self.kind} import`.",)
        screen = Screen(
            f"{self.kind.capitalize()}s",
            lines,
            footer="" if self.monsters else "★ is the active one.",
        )
        await caller.outlet.whisper(
            paged(screen, self._control("list"), press.number(0) if press else 0)
        )

    async def show(self, caller: Caller, typed: str | None) -> None:
        library = await self._library(caller)
        await caller.outlet.whisper(
            sheets.card((await self._find(library, typed)).profile, library.rules)
        )

    async def use(self, caller: Caller, typed: str) -> None:
        library = await self._library(caller)
        name = (await self._find(library, typed)).profile.name
        async with self.services.db.write() as tx:
            shelves.activate(tx, library.shelf(self.kind), fold(name))
        await caller.tell(f"{esc(name)} is now your active character.")

    async def delete(self, caller: Caller, typed: str) -> None:
        saved = await self._find(await self._library(caller), typed)
        async with self.services.db.write() as tx:
            shelves.remove(tx, saved.id)
        text = f"Deleted {esc(saved.profile.name)}. Importing this file brings it back."
        await caller.outlet.whisper(
            note(text), Download(f"{self.kind}.json", write_roster([saved.profile], "json"))
        )

    async def export(self, caller: Caller, form: Format) -> None:
        profiles = [
            saved.profile
            for saved in (await (await self._library(caller)).saved(self.kind)).values()
        ]
        if not profiles:
            raise Refusal(f"There is no {self.kind} to export. `/{self.kind} create` makes one.")
        slow = form == "xlsx"
        data = (
            await self.services.workers.run(write_roster, profiles, form)
            if slow
            else write_roster(profiles, form)
        )
        text = f"{count(len(profiles), self.kind)}. `/{self.kind} import` reads this back."
        await caller.outlet.whisper(note(text), Download(f"{self.kind}s.{form}", data))

    async def rest(self, caller: Caller, typed: str | None, amount: int, everyone: bool) -> None:
        library = await self._library(caller)
        if everyone:
            require_runs(caller, library.campaign)
        character = None if everyone else (await self._find(library, typed)).id
        async with self.services.db.write() as tx:
            hurt = await shelves.heal(tx, library.campaign.id, character, amount)
        if not hurt:
            raise Refusal(
                "There are no wounds to heal. They carry over only after `/campaign wounds`."
            )
        lines = [
            f"{esc(profile.name)} recovers {min(amount, profile.wounds)} of"
            f" {count(profile.wounds, 'wound')}."
            for profile in (Saved.of(item).profile for item in hurt)
        ]
        more = [f"And {len(lines) - 40} more."] if len(lines) > 40 else []
        await caller.outlet.post(Screen("A rest", (*lines[:40], *more)))


def _from_form(rules: Rulebook, values: Mapping[str, str], monster: bool) -> Profile:
    upp = values.get("upp", "").strip() or AVERAGE_UPP
    items = split_list(values.get("gear", ""))
    armours = [item for item in items if rules.lookup("armour", item)]
    weapons = [item for item in items if item not in armours]
    for item in weapons:
        if not rules.lookup("weapons", item):
            raise unknown(
                "weapon or armour called", item, rules.names("weapons") + rules.names("armour")
            )
    if len(armours) > 1:
        raise BadInput(f"A figure wears one armour, not {' and '.join(armours)}. Keep one.")
    sheet = make_sheet(
        rules,
        values.get("name", ""),
        random_upp(RandomDice()) if fold(upp) in ("roll", "random") else upp,
        parse_skills(values.get("skills", "")),
        weapons,
        armours[0] if armours else "none",
    )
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
