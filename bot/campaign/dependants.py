"""What a change to the rules or to a monster would break."""

import json

from bot.campaign.library import Saved
from poltroon.errors import BadInput
from poltroon.figures.bestiary import stock
from poltroon.figures.foe_lists import mentions_of, with_foe_renamed
from poltroon.figures.foe_names import Kinds
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import Sheet, refit
from poltroon.rulebook.book import BASES, Rulebook
from storage import saved_items
from storage.database import Reader, Transaction
from storage.saved_items import Contents, Item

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


async def _known(db: Reader, campaign: int, monster: str) -> Kinds:
    """The foes that a list could name, with this one whether or not it is still saved."""
    saved = [
        Saved.of(item).profile for item in await saved_items.of_everyone(db, campaign, "monster")
    ]
    others = {name: foe for base in BASES for name, foe in stock(base).items() if name != monster}
    own = {foe.name: foe for foe in saved if foe.name != monster}
    return Kinds({monster: Profile(Sheet(monster))} | own | others)


async def fielding(db: Reader, campaign: int, monster: str) -> list[str]:
    """The names of the prepared encounters that use this monster."""
    items = await saved_items.of_everyone(db, campaign, "encounter")
    if not items:
        return []
    setups = [json.loads(item.body) for item in items]
    known = await _known(db, campaign, monster)
    return [
        setup["name"]
        for setup in setups
        if any(setup.get(key) and mentions_of(setup[key], monster, known) for key in _TYPED)
    ]


async def follow_renaming(tx: Transaction, campaign: int, old: str, new: str) -> None:
    items = await saved_items.of_everyone(tx, campaign, "encounter")
    if not items:
        return
    known = await _known(tx, campaign, old)
    for item in items:
        setup = json.loads(item.body)
        for key in _TYPED:
            if setup.get(key):
                setup[key] = with_foe_renamed(setup[key], old, new, known)
        if setup != json.loads(item.body):
            await saved_items.rewrite(tx, item.id, Contents(item.key, json.dumps(setup)))
