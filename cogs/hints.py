"""Autocomplete. It only suggests, so a failure here is an empty list."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.gateway.client import caller_of
from bot.sessions.app import App
from bot.sessions.caller import Caller
from bot.sessions.library import Library
from bot.text.lessons import TOPICS
from bot.text.screen import MENU_LIMIT, OPTION_LIMIT, shorten, size
from cogs.base import Interaction
from poltroon.bestiary import archetypes
from poltroon.errors import PoltroonError
from poltroon.names import fold
from storage.errors import StorageError

Hint = str | tuple[str, str]  # a value, or a label and a value
Source = Callable[[App, Caller, Interaction], Awaitable[Iterable[Hint]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(source: Source, is_list: bool = False) -> Completer:
    """With `is_list`, complete the last item of something like `3 goblins, 2 wo`."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        bot = interaction.client
        caller = caller_of(
            interaction, bot.outlet_for(interaction.channel_id or 0, interaction.user.id)
        )
        try:
            hints = [
                (h, h) if isinstance(h, str) else h
                for h in await source(bot.app, caller, interaction)
            ]
        except (PoltroonError, StorageError):
            return []
        done = re.match(r"(?:.*,)?\s*(?:\d\S*\s+|an?\s+)?", typed) if is_list else None
        before = done[0] if done else ""
        wanted = fold(typed[len(before) :])
        found = [
            (label, value)
            for label, value in hints
            if wanted in fold(value if value in label else label)
        ]
        found.sort(key=lambda hint: (fold(hint[1]) != wanted, not fold(hint[1]).startswith(wanted)))
        return [
            Choice(name=shorten(before + label, OPTION_LIMIT), value=before + value)
            for label, value in found[:MENU_LIMIT]
            if size(before + value) <= OPTION_LIMIT
        ]

    return complete


async def _joinable(app: App, caller: Caller, _: Interaction) -> list[str]:
    return [*await app.characters.names(caller), *archetypes()]


async def _terrains(app: App, caller: Caller, _: Interaction) -> list[str]:
    return list((await Library.at(app.services, caller)).rules.terrain)


async def _topics(*_: object) -> list[str]:
    return list(TOPICS)


commanded = _completer(lambda app, caller, _: app.hints.figures(caller, "commanded"))
friends = _completer(lambda app, caller, _: app.hints.figures(caller, "friends"))
anyone = _completer(lambda app, caller, _: app.hints.figures(caller, "anyone"))
targets = _completer(lambda app, caller, i: app.hints.figures(caller, "foes", i.namespace.figure))
weapons = _completer(lambda app, caller, i: app.hints.items(caller, i.namespace.figure, False))
remedies = _completer(lambda app, caller, i: app.hints.items(caller, i.namespace.figure, True))
sides = _completer(lambda app, caller, _: app.hints.sides(caller))
own_fights = _completer(lambda app, caller, _: app.hints.own_fights(caller))
joinable = _completer(_joinable)
terrains = _completer(_terrains)
topics = _completer(_topics)
foe = _completer(lambda app, caller, _: app.reference.known_foes(caller))
foes = _completer(lambda app, caller, _: app.reference.known_foes(caller), is_list=True)
prepared = _completer(lambda app, caller, _: app.prepared.all(caller))
characters = _completer(lambda app, caller, _: app.characters.names(caller))
monsters = _completer(lambda app, caller, _: app.monsters.names(caller))
campaigns = _completer(lambda app, caller, _: app.administration.by_name(caller))
rule_keys = _completer(lambda app, caller, _: app.house_rules.keys(caller, changed_only=False))
changed_keys = _completer(lambda app, caller, _: app.house_rules.keys(caller, changed_only=True))
