"""Autocomplete. It only suggests, so a failure here is an empty list."""

import re
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice, Namespace

from bot.campaign import administration, house_rules, rosters
from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.encounter import hints as encounter
from bot.encounter.prepared import by_name as prepared_by_name
from bot.help.reference import known_foes
from bot.help.screens import TOPICS
from bot.ui.screen import MENU_LIMIT, OPTION_LIMIT, shorten, size
from cogs.base import Interaction
from poltroon.bestiary import archetypes
from poltroon.errors import PoltroonError
from poltroon.names import fold
from storage.errors import StorageError

Hint = str | tuple[str, str]  # a value, or a label and a value
Source = Callable[[Caller, Namespace], Awaitable[Iterable[Hint]]]
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _completer(source: Source, is_list: bool = False) -> Completer:
    """With `is_list`, complete the last item of something like `3 goblins, 2 wo`."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        bot = interaction.client
        responder = bot.services.responder_for(interaction.channel_id or 0, interaction.user.id)
        try:
            offered = await source(bot.caller_of(interaction, responder), interaction.namespace)
        except (PoltroonError, StorageError):
            return []
        done = re.match(r"(?:.*,)?\s*(?:\d\S*\s+|an?\s+)?", typed) if is_list else None
        before = done[0] if done else ""
        wanted = fold(typed[len(before) :])
        hints = [(hint, hint) if isinstance(hint, str) else hint for hint in offered]
        found = [(label, v) for label, v in hints if wanted in fold(v if v in label else label)]
        found.sort(key=lambda hint: (fold(hint[1]) != wanted, not fold(hint[1]).startswith(wanted)))
        return [
            Choice(name=shorten(before + label, OPTION_LIMIT), value=before + value)
            for label, value in found[:MENU_LIMIT]
            if size(before + value) <= OPTION_LIMIT
        ]

    return complete


async def _joinable(caller: Caller, _: Namespace) -> list[str]:
    return [*await rosters.by_name(caller, "character"), *archetypes()]


async def _terrains(caller: Caller, _: Namespace) -> list[str]:
    return list((await Library.at(caller)).rules.terrain)


async def _topics(*_: object) -> list[str]:
    return list(TOPICS)


commanded = _completer(lambda caller, _: encounter.figures(caller, "commanded"))
friends = _completer(lambda caller, _: encounter.figures(caller, "friends"))
anyone = _completer(lambda caller, _: encounter.figures(caller, "anyone"))
targets = _completer(lambda caller, options: encounter.figures(caller, "foes", options.figure))
weapons = _completer(lambda caller, options: encounter.items(caller, options.figure, False))
remedies = _completer(lambda caller, options: encounter.items(caller, options.figure, True))
sides = _completer(lambda caller, _: encounter.sides(caller))
own_fights = _completer(lambda caller, _: encounter.own_fights(caller))
joinable = _completer(_joinable)
terrains = _completer(_terrains)
topics = _completer(_topics)
foe = _completer(lambda caller, _: known_foes(caller))
foes = _completer(lambda caller, _: known_foes(caller), is_list=True)
prepared = _completer(lambda caller, _: prepared_by_name(caller))
characters = _completer(lambda caller, _: rosters.by_name(caller, "character"))
monsters = _completer(lambda caller, _: rosters.by_name(caller, "monster"))
campaigns = _completer(lambda caller, _: administration.by_name(caller))
rule_keys = _completer(lambda caller, _: house_rules.keys(caller, changed_only=False))
changed_keys = _completer(lambda caller, _: house_rules.keys(caller, changed_only=True))
