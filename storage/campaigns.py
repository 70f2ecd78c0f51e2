"""A server's campaigns, their channels and their GMs."""

import json
from dataclasses import dataclass

from storage.database import Reader, Transaction

DEFAULT = ""


@dataclass(frozen=True)
class CampaignRow:
    id: int
    name: str
    house_rules: str
    wounds_carry: bool
    channels: frozenset[int]
    gms: frozenset[int]
    gm_role: int | None  # the server's role for GMs
    uses_carry: bool = False
    gms_rest: bool = False
    edits_shown: bool = False


async def of_guild(db: Reader, guild: int) -> list[CampaignRow]:
    rows = await db.all(
        "SELECT id, name, house_rules, wounds_carry,"
        " (SELECT json_group_array(channel_id) FROM campaign_channels WHERE campaign_id = id),"
        " (SELECT json_group_array(user_id) FROM campaign_gms WHERE campaign_id = id), gm_role_id,"
        " uses_carry, gms_rest, edits_shown FROM campaigns LEFT JOIN servers USING (guild_id)"
        " WHERE guild_id = ? ORDER BY name",
        (guild,),
    )
    return [
        CampaignRow(
            id=id_,
            name=name,
            house_rules=rules,
            wounds_carry=bool(wounds),
            channels=_ids(channels),
            gms=_ids(gms),
            gm_role=role,
            uses_carry=bool(uses),
            gms_rest=bool(rest),
            edits_shown=bool(edits),
        )
        for id_, name, rules, wounds, channels, gms, role, uses, rest, edits in rows
    ]


def _ids(array: str) -> frozenset[int]:
    return frozenset(json.loads(array))


async def ensure(tx: Transaction, guild: int, name: str) -> int:
    await tx.run("INSERT OR IGNORE INTO campaigns (guild_id, name) VALUES (?, ?)", (guild, name))
    row = await tx.one("SELECT id FROM campaigns WHERE guild_id = ? AND name = ?", (guild, name))
    return int(row[0])


async def delete(tx: Transaction, campaign: int) -> None:
    await tx.run("DELETE FROM campaigns WHERE id = ?", (campaign,))


async def give_channel(tx: Transaction, campaign: int, channel: int) -> None:
    await tx.run("INSERT OR REPLACE INTO campaign_channels VALUES (?, ?)", (channel, campaign))


async def set_gm(tx: Transaction, campaign: int, user: int, is_gm: bool) -> None:
    add = "INSERT OR IGNORE INTO campaign_gms VALUES (?, ?)"
    remove = "DELETE FROM campaign_gms WHERE campaign_id = ? AND user_id = ?"
    await tx.run(add if is_gm else remove, (campaign, user))


async def set_house_rules(tx: Transaction, campaign: int, house_rules: str) -> None:
    await tx.run("UPDATE campaigns SET house_rules = ? WHERE id = ?", (house_rules, campaign))


async def set_wounds_carry(tx: Transaction, campaign: int, carry: bool) -> None:
    await tx.run("UPDATE campaigns SET wounds_carry = ? WHERE id = ?", (carry, campaign))


async def set_choices(
    tx: Transaction, campaign: int, uses_carry: bool, gms_rest: bool, edits_shown: bool
) -> None:
    await tx.run(
        "UPDATE campaigns SET uses_carry = ?, gms_rest = ?, edits_shown = ? WHERE id = ?",
        (uses_carry, gms_rest, edits_shown, campaign),
    )


async def set_gm_role(tx: Transaction, guild: int, role: int | None) -> None:
    await tx.run("INSERT OR REPLACE INTO servers VALUES (?, ?)", (guild, role))
