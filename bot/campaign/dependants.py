"""What a change to the rules or to a monster would break."""

import json

from bot.campaign import wording
from bot.campaign.library import Library, Saved
from bot.ui.words import count
from poltroon.errors import BadInput
from poltroon.figures.bestiary import stock
from poltroon.figures.foe_lists import mentions_of, with_foe_renamed
from poltroon.figures.foe_names import Kinds
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import Sheet, refit
from poltroon.rulebook.book import BASES, Rulebook
from poltroon.text.names import fold
from storage import saved_items
from storage.database import Reader, Transaction
from storage.saved_items import CAMPAIGN, Contents, Item, Shelf

_TYPED = "foes", "allies", "vital"  # the parts of a prepared encounter that name monsters


def broken_by(items: list[Item], prepared: list[Item], old: Rulebook, new: Rulebook) -> list[Item]:
    """The figures and prepared encounters that fit the old rules and not the new."""

    def fits(item: Item, rules: Rulebook) -> bool:
        try:
            refit(rules, Saved.of(item).profile.sheet)
        except BadInput:
            return False
        return True

    figures = [item for item in items if not fits(item, new) and fits(item, old)]
    gone = old.terrain.keys() - new.terrain.keys()
    return figures + [
        item for item in prepared if (json.loads(item.body).get("terrain") or "").lower() in gone
    ]


def names_for(user: int, items: list[Item]) -> list[str]:
    """Their names, but other people's monsters and prepared encounters are only counted."""
    names = []
    for item in items:
        if item.kind == "character" or item.owner in (CAMPAIGN, user):
            names.append(_name(item))
    if private := len(items) - len(names):
        names.append(wording.OTHERS_OWN.format(things=count(private, "thing")))
    return names


def _name(item: Item) -> str:
    if item.kind == "encounter":
        return str(json.loads(item.body)["name"])
    return Saved.of(item).profile.name


async def _known(db: Reader, shelf: Shelf, monster: str) -> Kinds:
    """The foes that a list could name, with this one whether or not it is still saved."""
    saved = [Saved.of(item).profile for item in await saved_items.items(db, shelf)]
    others = {name: foe for base in BASES for name, foe in stock(base).items() if name != monster}
    own = {foe.name: foe for foe in saved if foe.name != monster}
    return Kinds({monster: Profile(Sheet(monster))} | own | others)


async def _could_field(db: Reader, library: Library, shelf: Shelf, monster: str) -> list[Item]:
    """The prepared encounters in which that name would mean the monster on this shelf."""
    prepared = await saved_items.of_everyone(db, shelf.campaign, "encounter")
    if shelf.owner != CAMPAIGN:
        return [item for item in prepared if item.owner == shelf.owner]
    # Who has the GM role is not known here. For anyone who is not a GM by name, the monster is
    # meant only if the name could mean nothing else.
    gms = library.campaign.gms | {library.caller.user}
    is_stock = fold(monster) in map(fold, stock(library.rules.base))
    monsters = await saved_items.of_everyone(db, shelf.campaign, "monster")
    have_their_own = {item.owner for item in monsters if item.key == fold(monster)}
    return [
        item
        for item in prepared
        if item.owner in gms or not (is_stock or item.owner in have_their_own)
    ]


async def fielding(library: Library, shelf: Shelf, monster: str) -> list[str]:
    """The names of the prepared encounters that use this monster."""
    items = await _could_field(library.db, library, shelf, monster)
    if not items:
        return []
    known = await _known(library.db, shelf, monster)

    def uses_it(item: Item) -> bool:
        setup = json.loads(item.body)
        return any(setup.get(key) and mentions_of(setup[key], monster, known) for key in _TYPED)

    return names_for(library.caller.user, list(filter(uses_it, items)))


async def follow_renaming(
    tx: Transaction, library: Library, shelf: Shelf, old: str, new: str
) -> None:
    items = await _could_field(tx, library, shelf, old)
    if not items:
        return
    known = await _known(tx, shelf, old)
    for item in items:
        setup = json.loads(item.body)
        for key in _TYPED:
            if setup.get(key):
                setup[key] = with_foe_renamed(setup[key], old, new, known)
        if setup != json.loads(item.body):
            await saved_items.rewrite(tx, item.id, Contents(item.key, json.dumps(setup)))
