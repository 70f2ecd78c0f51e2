"""Things to look up: help, the rules, the bestiary. And dice for checks between fights."""

import asyncio
import secrets
from dataclasses import replace

from bot.campaign.library import Library
from bot.campaign.screens import card
from bot.core.caller import Caller
from bot.help import screens
from bot.ui.screen import Control
from poltroon.aacs.sheet import refit
from poltroon.balance import threat
from poltroon.dice import Formula, ProvableDice
from poltroon.foes import find_kind
from poltroon.profile import Profile
from storage import fights

THREAT_FIGHTS = 200


async def show_help(caller: Caller) -> None:
    await caller.show(screens.help_screen())


async def explain_rule(caller: Caller, typed: str | None) -> None:
    """With the numbers of the fight in this channel, or else the campaign's."""
    row = await fights.in_channel(caller.db, caller.channel, "encounter")
    if row and row.ended_at is None:
        rules = await caller.services.rulebooks.thaw(row.rulebook)
    else:
        rules = (await Library.at(caller)).rules
    topic = screens.find_topic(typed or "round", rules)
    await caller.show_pages(
        await asyncio.to_thread(screens.lesson, topic, rules), Control().to("rules", topic)
    )


async def known_foes(caller: Caller) -> dict[str, Profile]:
    return await (await Library.at(caller)).bestiary()


async def bestiary(caller: Caller, typed: str | None = None) -> None:
    known = await known_foes(caller)
    if not typed:
        await caller.show_pages(screens.bestiary_screen(known.values()), Control("bestiary"))
        return
    profile, rules = find_kind(typed, known), (await Library.at(caller)).rules
    if profile.threat is None:
        fitted = replace(profile, sheet=refit(rules, profile.sheet))
        profile = replace(
            profile, threat=await caller.compute(threat, rules, fitted, THREAT_FIGHTS)
        )
    await caller.show(card(profile, rules))


async def roll(caller: Caller, typed: str, reason: str | None) -> None:
    formula = Formula.parse(typed)
    dice = formula.roll(ProvableDice(secrets.token_bytes(32), ""))
    await caller.responder.post(screens.roll_screen(formula, dice, reason))
