"""What a change to the rules or to a monster would break."""

import json

from bot.campaign.library import Saved
from poltroon.aacs.sheet import refit
from poltroon.errors import BadInput
from poltroon.foe_lists import mentions_of
from poltroon.rulebook import Rulebook
from storage import saved_items
from storage.database import Reader, Transaction
from storage.saved_items import Item

_TYPED = "foes", "allies", "vital"  # the parts of a prepared encounter that name monsters


def broken_by(items: list[Item], prepared: list[Item], old: Rulebook, new: Rulebook) -> list[str]:
    """The names of the figures and prepared encounters that fit the old rules and not the new."""

    def fits(item: Item, rules: Rulebook) -> bool:
        try:
            refit(rules, Saved.of(item).profile.sheet)
        except BadInput:
            return False
        return True

    names = [
        Saved.of(item).profile.name for item in items if not fits(item, new) and fits(item, old)
    ]
    gone = old.terrain.keys() - new.terrain.keys()
    setups = [json.loads(item.body) for item in prepared]
    return names + [
        setup["name"] for setup in setups if (setup.get("terrain") or "").lower() in gone
    ]


async def fielding(db: Reader, campaign: int, monster: str) -> list[str]:
    """The prepared encounters that name it."""
    setups = [
        json.loads(item.body) for item in await saved_items.of_everyone(db, campaign, "encounter")
    ]
    pattern = mentions_of(monster)
    return [s["name"] for s in setups if any(pattern.search(s.get(key) or "") for key in _TYPED)]


async def follow_renaming(tx: Transaction, campaign: int, old: str, new: str) -> None:
    for item in await saved_items.of_everyone(tx, campaign, "encounter"):
        setup = json.loads(item.body)
        for key in (key for key in _TYPED if setup.get(key)):
            setup[key] = mentions_of(old).sub(lambda match: match[1] + new, setup[key])
        if setup != json.loads(item.body):
            await saved_items.rewrite(tx, item.id, item.key, json.dumps(setup), 0)
