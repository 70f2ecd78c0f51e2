"""/houserules."""

from discord import app_commands

from bot.campaign import house_rules
from bot.core.caller import Caller
from cogs.base import Cog, File, Interaction, Text, download
from cogs.hints import ChangedKey, RuleKey


class HouseRuleCommands(Cog):
    houserules = app_commands.Group(name="houserules", description="This campaign's rulebook")

    @houserules.command()
    async def show(self, interaction: Interaction) -> None:
        """Show where this campaign differs from the default rules."""
        await self.answer(interaction, house_rules.show)

    @houserules.command(name="set")
    @app_commands.describe(
        key="Such as encounter.initiative_once", value="Such as true, 9 or 3d6+1"
    )
    async def set_(self, interaction: Interaction, key: RuleKey, value: Text) -> None:
        """Change one rule, or add a weapon, armour, terrain or power."""
        await self.answer(interaction, house_rules.set_rule, key, value)

    @houserules.command(name="import")
    @app_commands.describe(file="A TOML file of changes to the default rulebook")
    async def import_(self, interaction: Interaction, file: File) -> None:
        """Replace the house rules with a file's."""

        async def replace(caller: Caller) -> None:
            await house_rules.replace(caller, await download(file))

        await self.answer(interaction, replace)

    @houserules.command()
    @app_commands.describe(whole="The whole rulebook, not only the changes")
    async def export(self, interaction: Interaction, whole: bool = False) -> None:
        """Get the house rules as a file."""
        await self.answer(interaction, house_rules.export, whole)

    @houserules.command()
    @app_commands.describe(key="Which rule (default: all)")
    async def reset(self, interaction: Interaction, key: ChangedKey | None = None) -> None:
        """Go back to the default rules."""
        await self.answer(interaction, house_rules.reset, key)
