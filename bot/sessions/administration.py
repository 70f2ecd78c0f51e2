"""Setting up a server's campaigns and GMs."""

from bot import limits
from bot.sessions.caller import Caller, Press
from bot.sessions.campaigns import require_runs
from bot.sessions.services import Services
from bot.text.refusals import Refusal
from bot.text.screen import Button, Control, Screen, note, paged
from bot.text.words import esc, mention
from poltroon.names import checked_name, find, fold
from storage import campaigns
from storage.campaigns import CampaignRow

DEFAULT_NAME = "Default"


def title(campaign: CampaignRow) -> str:
    return campaign.name or DEFAULT_NAME


def require_manager(caller: Caller) -> None:
    if not caller.manages_server:
        raise Refusal("That needs the Manage Server permission. Ask an admin.")


class Administration:
    def __init__(self, services: Services) -> None:
        self.campaigns = services.campaigns

    async def by_name(self, caller: Caller) -> dict[str, CampaignRow]:
        return {
            title(campaign): campaign for campaign in await self.campaigns.of_guild(caller.guild)
        }

    async def _named(self, caller: Caller, typed: str) -> CampaignRow:
        known = await self.by_name(caller)
        return known[find("campaign called", typed, known)]

    async def _here(self, caller: Caller) -> CampaignRow:
        campaign = await self.campaigns.at(caller)
        require_runs(caller, campaign)
        return campaign

    async def create(self, caller: Caller, typed: str) -> None:
        await self._here(caller)
        name, known = checked_name(typed), await self.by_name(caller)
        if fold(name) in map(fold, known):
            raise Refusal(f"{esc(name)} exists already. `/campaign channel` gives it this channel.")
        if len(known) > limits.CAMPAIGNS_PER_SERVER:
            raise Refusal(
                f"A server holds {limits.CAMPAIGNS_PER_SERVER} campaigns. Delete one first."
            )
        async with self.campaigns.changing() as tx:
            campaign = await campaigns.ensure(tx, caller.guild, name)
            campaigns.give_channel(tx, campaign, caller.channel)
            campaigns.set_gm(tx, campaign, caller.user, True)
        await caller.tell(
            f"**{esc(name)}** now has this channel and its threads, and you are its GM."
        )

    async def give_channel(self, caller: Caller, typed: str) -> None:
        """It takes someone who runs both the campaign that has it and the one that gets it."""
        await self._here(caller)
        campaign = await self._named(caller, typed)
        require_runs(caller, campaign)
        async with self.campaigns.changing() as tx:
            campaigns.give_channel(tx, campaign.id, caller.channel)
        await caller.tell(f"This channel and its threads now belong to **{esc(title(campaign))}**.")

    async def set_gm(self, caller: Caller, user: int, is_gm: bool) -> None:
        campaign = await self._here(caller)
        async with self.campaigns.changing() as tx:
            campaigns.set_gm(tx, campaign.id, user, is_gm)
        await caller.tell(
            f"{mention(user)} is {'now' if is_gm else 'no longer'} a GM of"
            f" **{esc(title(campaign))}**."
        )

    async def set_wounds(self, caller: Caller, carry: bool) -> None:
        campaign = await self._here(caller)
        async with self.campaigns.changing() as tx:
            campaigns.set_wounds_carry(tx, campaign.id, carry)
        carried = "Characters who join from now on keep their wounds until they `/rest`."
        await caller.tell(carried if carry else "Characters start every fight unhurt.")

    async def set_gm_role(self, caller: Caller, role: int | None) -> None:
        require_manager(caller)
        if role == caller.guild:
            raise Refusal(
                "That role is everyone, who could then all undo and edit any fight. Choose another."
            )
        async with self.campaigns.changing() as tx:
            campaigns.set_gm_role(tx, caller.guild, role)
        await caller.tell(
            f"Everyone with <@&{role}> is now a GM of every fight here."
            if role
            else "There is no GM role now."
        )

    async def show(self, caller: Caller, press: Press | None = None) -> None:
        here, lines = await self.campaigns.at(caller), []
        for name, campaign in (await self.by_name(caller)).items():
            channels = " ".join(f"<#{channel}>" for channel in sorted(campaign.channels))
            lines += [
                f"**{esc(name)}**"
                + " · this channel's" * (campaign.id == here.id)
                + " · wounds carry" * campaign.wounds_carry,
                f"Channels: {(channels or 'none') if campaign.name else 'all the rest'}",
                f"GMs: {' '.join(map(mention, sorted(campaign.gms))) or 'none named'}",
            ]
        lines += [f"GM role: <@&{here.gm_role}>"] if here.gm_role else []
        screen = Screen("Campaigns", tuple(lines))
        await caller.outlet.whisper(
            paged(screen, Control("campaigns"), press.number(0) if press else 0)
        )

    async def ask_to_delete(self, caller: Caller, typed: str) -> None:
        campaign = await self._named(caller, typed)
        _require_may_delete(caller, campaign)
        button = Button("Delete it", Control("campaign-delete", campaign.id), "danger")
        text = (
            f"Delete **{esc(campaign.name)}**, with everyone's characters, its monsters and its"
            " house rules?"
        )
        await caller.outlet.whisper(note(f"{text} This cannot be undone.", button))

    async def delete(self, caller: Caller, press: Press) -> None:
        for campaign in await self.campaigns.of_guild(caller.guild):
            if campaign.id == press.control.subject:
                _require_may_delete(caller, campaign)
                async with self.campaigns.changing() as tx:
                    campaigns.delete(tx, campaign.id)
        await caller.tell("The campaign is deleted.")


def _require_may_delete(caller: Caller, campaign: CampaignRow) -> None:
    if not campaign.name:
        raise Refusal("The default campaign stays. `/server delete` erases everything.")
    # Managing the channel that one happens to be in is not enough for another channel's campaign.
    if caller.user not in campaign.gms:
        require_manager(caller)
