"""Wounds that outlast a fight. A saved character takes only what this fight changed."""

from functools import partial

from bot.campaign.library import Saved
from bot.encounter.update import EncounterUpdate
from bot.fights import store
from bot.fights.snapshots import CarriedWounds
from poltroon.aacs.orders import Enlist
from poltroon.games import ENCOUNTER
from storage import saved_items


async def carry_out(update: EncounterUpdate, names: list[str]) -> None:
    """For figures that are leaving the fight."""
    for name in names:
        character = update.snapshot.characters.get(name)
        if character and (item := await saved_items.by_id(update.caller.db, character)):
            saved, figure = Saved.of(item).profile, update.state.named[name]
            if character not in update.snapshot.settled:
                update.snapshot.settled[character] = await _brought(update, name)
            settled = update.snapshot.settled[character]
            after = min(max(saved.wounds + figure.wounds - settled, 0), saved.life)
            if figure.status == "dead" and settled < figure.stats.life:
                after = saved.life  # a rest or a new sheet meanwhile does not undo a death
            if saved.is_dead and settled < saved.life:
                continue  # it died in another fight, and a potion in this one does not raise it
            update.snapshot.carried.append(CarriedWounds(character, saved.wounds, after))
            _add(update, character, after - saved.wounds)


async def _brought(update: EncounterUpdate, name: str) -> int:
    """The wounds that a figure joined with, which release 1.0.0 kept only in the log."""
    logged = [m for e in await store.entries(update.caller.db, update.fight) for m in e.moves]
    joins = [m for m in ENCOUNTER.inputs.validate_python(logged) if isinstance(m, Enlist)]
    return next((join.wounds for join in reversed(joins) if join.sheet.name == name), 0)


async def take_back(update: EncounterUpdate, carried: list[CarriedWounds]) -> None:
    """As far as it can: they may have rested since."""
    for wounds in carried:
        if item := await saved_items.by_id(update.caller.db, wounds.character):
            update.snapshot.settled.setdefault(wounds.character, wounds.after)
            _add(update, wounds.character, max(wounds.before - wounds.after, -item.wounds))


def _add(update: EncounterUpdate, character: int, amount: int) -> None:
    update.snapshot.settled[character] += amount
    update.writes.append(partial(saved_items.add_wounds, item=character, amount=amount))
