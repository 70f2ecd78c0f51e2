"""What a campaign keeps by name: characters, monsters and prepared encounters. Also drafts."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from storage.database import Reader, Transaction

ShelfKind = Literal["character", "monster", "encounter"]

CAMPAIGN = 0  # the owner of what belongs to no one user
DRAFTS_PER_USER = 10

_ON_SHELF = "campaign_id = ? AND kind = ? AND owner_id = ?"
_SELECT = "SELECT id, key, body, wounds, active, spent, owner_id, campaign_id FROM shelf"


@dataclass(frozen=True)
class Shelf:
    campaign: int
    kind: ShelfKind
    owner: int

    @property
    def values(self) -> tuple[int, str, int]:
        return self.campaign, self.kind, self.owner


@dataclass(frozen=True)
class Item:
    id: int
    key: str
    body: str
    wounds: int
    active: bool
    spent: str  # JSON
    owner: int
    campaign: int


async def items(db: Reader, shelf: Shelf) -> list[Item]:
    rows = await db.all(f"{_SELECT} WHERE {_ON_SHELF} ORDER BY key", shelf.values)
    return [Item(*row) for row in rows]


async def active_characters(db: Reader, campaign: int, owner: int | None = None) -> list[Item]:
    rows = await db.all(
        f"{_SELECT} WHERE campaign_id = :campaign AND kind = 'character' AND active"
        + ("" if owner is None else " AND owner_id = :owner"),
        {"campaign": campaign, "owner": owner},
    )
    return [Item(*row) for row in rows]


async def put(tx: Transaction, shelf: Shelf, entries: Sequence[tuple[str, str, int]]) -> None:
    """Save (key, body, wounds) entries, replacing those with the same key."""
    await tx.run_many(
        "INSERT INTO shelf (campaign_id, kind, owner_id, key, body, wounds) VALUES (?,?,?,?,?,?)"
        " ON CONFLICT (campaign_id, kind, owner_id, key)"
        " DO UPDATE SET body = excluded.body, wounds = excluded.wounds",
        [(*shelf.values, *entry) for entry in entries],
    )


async def rewrite(tx: Transaction, item: int, key: str, body: str, wounds: int) -> None:
    await tx.run(
        "UPDATE shelf SET key = ?, body = ?, wounds = ? WHERE id = ?", (key, body, wounds, item)
    )


async def activate(tx: Transaction, shelf: Shelf, key: str) -> None:
    await tx.run(f"UPDATE shelf SET active = (key = ?) WHERE {_ON_SHELF}", (key, *shelf.values))


async def remove(tx: Transaction, item: int) -> None:
    await tx.run("DELETE FROM shelf WHERE id = ?", (item,))


async def by_id(db: Reader, item: int) -> Item | None:
    row = await db.one(f"{_SELECT} WHERE id = ?", (item,))
    return Item(*row) if row else None


async def wounded(db: Reader, campaign: int) -> list[Item]:
    """Everyone's characters who need a rest, the active ones first."""
    where = "campaign_id = ? AND kind = 'character' AND (wounds OR spent != '{}')"
    rows = await db.all(f"{_SELECT} WHERE {where} ORDER BY active DESC, key", (campaign,))
    return [Item(*row) for row in rows]


async def add_wounds(tx: Transaction, item: int, amount: int) -> None:
    """A change and not a total, since a fight elsewhere or a rest may have changed them too."""
    await tx.run("UPDATE shelf SET wounds = max(0, wounds + ?) WHERE id = ?", (amount, item))


async def add_spent(tx: Transaction, item: int, change: Mapping[str, int]) -> None:
    if row := await tx.one("SELECT spent FROM shelf WHERE id = ?", (item,)):
        spent = Counter(json.loads(row[0]))
        spent.update(change)
        await tx.run("UPDATE shelf SET spent = ? WHERE id = ?", (json.dumps(+spent), item))


async def of_everyone(db: Reader, campaign: int, kind: ShelfKind) -> list[Item]:
    """The active ones first."""
    where = "campaign_id = ? AND kind = ? ORDER BY active DESC, key"
    return [Item(*row) for row in await db.all(f"{_SELECT} WHERE {where}", (campaign, kind))]


async def add_draft(
    tx: Transaction, draft: int, guild: int, user: int, now: float, body: str
) -> None:
    await tx.run("INSERT OR IGNORE INTO drafts VALUES (?,?,?,?,?)", (draft, guild, user, now, body))
    await tx.run(
        "DELETE FROM drafts WHERE id IN"
        " (SELECT id FROM drafts WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
        (user, DRAFTS_PER_USER),
    )


async def draft(db: Reader, draft: int, guild: int, user: int) -> str | None:
    row = await db.one(
        "SELECT body FROM drafts WHERE id = ? AND guild_id = ? AND user_id = ?",
        (draft, guild, user),
    )
    return row[0] if row else None


async def drop_draft(tx: Transaction, draft: int) -> None:
    await tx.run("DELETE FROM drafts WHERE id = ?", (draft,))
