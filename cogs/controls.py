"""Every button, menu and form. The custom id says what to do, so they outlive any restart."""

from collections.abc import Iterator
from typing import Any

import discord

from bot.sessions.caller import Press
from bot.text.screen import Control
from cogs.base import Cog, Interaction

_PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def _fields(components: list[Any]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "value" in component:
            yield component["custom_id"], component["value"] or ""
        yield from _fields(component.get("components", []))
        yield from _fields([component["component"]] if "component" in component else [])


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type not in _PRESSES:
            return
        data: Any = interaction.data
        control = Control.parse(data["custom_id"]) or Control("")
        choice = next(iter(data.get("values", [])), "")
        press = Press(control, choice, dict(_fields(data.get("components", []))))
        await self.answer(interaction, lambda caller: self.app.press(caller, press))
