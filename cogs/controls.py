"""Every button, menu and form. The custom id says what to do, so they outlive any restart."""

from discord import InteractionType

from bot import app
from bot.gateway import modals
from cogs.base import Cog, Interaction


class Controls(Cog):
    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is InteractionType.component:
            await self.answer(interaction, app.press)
        elif interaction.type is InteractionType.modal_submit:
            await self.answer(interaction, app.submit, modals.form_of(interaction))
