"""Things to look up: help, the rules, the bestiary. And dice for checks between fights."""

import secrets
from dataclasses import replace

from bot.sessions.caller import Caller, Press
from bot.sessions.campaigns import may_change
from bot.sessions.encounter.host import Encounters
from bot.sessions.library import Library
from bot.text import lessons, sheets
from bot.text.screen import Control, Screen, note, paged
from bot.text.words import esc, signed
from poltroon.aacs.sheet import refit
from poltroon.balance import threat
from poltroon.bestiary import stock
from poltroon.dice import Formula, ProvableDice
from poltroon.foes import find_kind
from poltroon.profile import Profile
from storage import fights

THREAT_FIGHTS = 200


class Reference:
    def __init__(self, encounters: Encounters) -> None:
        self.encounters, self.services = encounters, encounters.services

    async def help(self, caller: Caller) -> None:
        await caller.outlet.whisper(lessons.help_screen())

    async def rules(self, caller: Caller, typed: str | None, page: int = 0) -> None:
        """With the numbers of the fight in this channel, or else the campaign's."""
        if await fights.is_busy(self.services.db, caller.channel, self.encounters.kind):
            rulebook = (await self.encounters.load(caller)).rules
        else:
            rulebook = (await Library.at(self.services, caller)).rules
        topic = lessons.find_topic(typed or "round", rulebook)
        screen = lessons.lesson(topic, rulebook)
        await caller.outlet.whisper(paged(screen, Control("rules", 0, "", (topic,)), page))

    async def press_rules(self, caller: Caller, press: Press) -> None:
        await self.rules(
            caller, press.choice or press.arg(0), 0 if press.choice else press.number(1)
        )

    async def known_foes(self, caller: Caller) -> dict[str, Profile]:
        """A campaign's own monsters are its GMs' secret."""
        library = await Library.at(self.services, caller)
        return await library.bestiary() if may_change(caller, library.campaign) else dict(stock())

    async def bestiary(self, caller: Caller, typed: str | None, page: int = 0) -> None:
        known = await self.known_foes(caller)
        if typed:
            await self._describe(caller, find_kind(typed, known))
            return
        lines = tuple(
            f"**{esc(p.name)}** · {f'{p.threat:g}' if p.threat else 'your own'} ·"
            f" {esc(p.about) or p.sheet.upp}"
            for p in sorted(known.values(), key=lambda profile: profile.threat or 0)
        )
        footer = (
            "The number is its threat: how many Soldiers it is a match for. Give name: for more."
        )
        await caller.outlet.whisper(
            paged(Screen("Bestiary", lines, footer=footer), Control("bestiary"), page)
        )

    async def _describe(self, caller: Caller, profile: Profile) -> None:
        rules = (await Library.at(self.services, caller)).rules
        if profile.threat is None:
            fitted = replace(profile, sheet=refit(rules, profile.sheet))
            with self.services.simulating(caller):
                measured = await self.services.workers.run(threat, rules, fitted, THREAT_FIGHTS)
            profile = replace(profile, threat=measured)
        await caller.outlet.whisper(sheets.card(profile, rules))

    async def press_bestiary(self, caller: Caller, press: Press) -> None:
        await self.bestiary(caller, None, press.number(0))

    async def roll(self, caller: Caller, typed: str, reason: str | None) -> None:
        formula = Formula.parse(typed)
        dice = formula.roll(ProvableDice(secrets.token_bytes(32), ""))
        working = "+".join(map(str, dice)) + (f" {signed(formula.bonus)}" if formula.bonus else "")
        why = f"{esc(reason)}: " if reason else ""
        await caller.outlet.post(
            note(f"{why}{formula} 🎲 {working} = **{sum(dice) + formula.bonus}**")
        )
