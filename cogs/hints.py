"""Options that suggest values as they are typed. Any text can still arrive."""

import re
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from discord.app_commands import Choice, Namespace, Transformer

from bot.campaign import administration, house_rules, rosters
from bot.campaign.library import Library
from bot.core.caller import Caller
from bot.duel.challenges import npcs
from bot.encounter import hints
from bot.encounter.lobby import prepared
from bot.gateway.client import Poltroon
from bot.help.lessons import TOPICS
from bot.help.reference import known_foes
from bot.party import resting
from bot.rescue import moving
from bot.ui.screen import MENU_LIMIT, OPTION_LIMIT, shorten, size
from cogs.base import Interaction
from poltroon.errors import PoltroonError
from poltroon.figures.bestiary import archetypes
from poltroon.text.names import fold
from storage.errors import StorageError

Hint = str | tuple[str, str]  # a value, or a label and a value


@dataclass(eq=False)
class Hinted(Transformer[Poltroon]):
    source: Callable[[Caller, Namespace], Awaitable[Iterable[Hint]]]
    max_value: int = 100  # letters
    is_list: bool = False  # complete the last item of something like `3 goblins, 2 wo`
    min_value: int = 1

    async def transform(self, _: Interaction, value: str, /) -> str:
        return value

    async def autocomplete(self, interaction: Interaction, typed: Any, /) -> list[Choice[Any]]:
        bot = interaction.client
        responder = bot.services.responder_for(interaction.channel_id or 0, interaction.user.id)
        try:
            offered = await self.source(
                bot.caller_of(interaction, responder), interaction.namespace
            )
        except (PoltroonError, StorageError):
            return []
        before = ""  # the items of a list that are typed already, and the count of the last
        if self.is_list:
            done = re.match(r"(?:.*,)?\s*(?:\d\S*\s+|an?\s+)?", typed)
            before = done[0] if done else ""
        wanted = fold(typed[len(before) :])
        pairs = [(hint, hint) if isinstance(hint, str) else hint for hint in offered]
        found = [(label, v) for label, v in pairs if wanted in fold(v if v in label else label)]
        found.sort(key=lambda hint: (fold(hint[1]) != wanted, not fold(hint[1]).startswith(wanted)))
        return [
            Choice(name=shorten(before + label, OPTION_LIMIT), value=before + value)
            for label, value in found[:MENU_LIMIT]
            if size(before + value) <= OPTION_LIMIT
        ]


async def _joinable(caller: Caller, _: Namespace) -> list[str]:
    library = await Library.at(caller)
    return [*await library.saved("character"), *archetypes(library.rules.base)]


async def _terrains(caller: Caller, _: Namespace) -> list[str]:
    return list((await Library.at(caller)).rules.terrain)


async def _topics(*_: object) -> list[str]:
    return list(TOPICS)


Commanded = Annotated[str, Hinted(lambda caller, _: hints.figures(caller, "commanded"))]
Friend = Annotated[str, Hinted(lambda caller, _: hints.figures(caller, "friends"))]
Anyone = Annotated[str, Hinted(lambda caller, _: hints.figures(caller, "anyone"))]
Target = Annotated[str, Hinted(lambda caller, given: hints.figures(caller, "foes", given.figure))]
Weapon = Annotated[
    str, Hinted(lambda caller, given: hints.items(caller, given.figure, remedies=False))
]
Remedy = Annotated[
    str, Hinted(lambda caller, given: hints.items(caller, given.figure, remedies=True))
]
Effect = Annotated[str, Hinted(lambda caller, _: hints.effects(caller))]
Figures = Annotated[str, Hinted(lambda caller, _: hints.groups(caller), max_value=1000)]
SideName = Annotated[str, Hinted(lambda caller, _: hints.sides(caller))]
OwnFight = Annotated[str, Hinted(lambda caller, _: moving.choices(caller))]
Joinable = Annotated[str, Hinted(_joinable, max_value=1000)]
Terrain = Annotated[str, Hinted(_terrains)]
RuleTopic = Annotated[str, Hinted(_topics)]
Foe = Annotated[str, Hinted(lambda caller, _: known_foes(caller))]
Npc = Annotated[str, Hinted(lambda caller, given: npcs(caller, given.npc or ""), max_value=200)]
Foes = Annotated[str, Hinted(lambda caller, _: known_foes(caller), max_value=1000, is_list=True)]
Prepared = Annotated[str, Hinted(lambda caller, _: prepared.by_name(caller))]
Character = Annotated[str, Hinted(lambda caller, _: rosters.by_name(caller, "character"))]
Restable = Annotated[str, Hinted(lambda caller, _: resting.restable(caller))]
Monster = Annotated[str, Hinted(lambda caller, _: rosters.by_name(caller, "monster"))]
Campaign = Annotated[str, Hinted(lambda caller, _: administration.by_name(caller))]
RuleKey = Annotated[str, Hinted(lambda caller, _: house_rules.keys(caller, changed_only=False))]
ChangedKey = Annotated[str, Hinted(lambda caller, _: house_rules.keys(caller, changed_only=True))]
