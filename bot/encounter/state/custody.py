"""Wounds that outlast a fight. A saved character takes only what this fight changed."""

from functools import partial

from bot.campaign.library import Saved
from bot.encounter.state.update import EncounterUpdate
from bot.fights import store
from bot.fights.snapshots import CarriedWounds
from poltroon.aacs.orders import Enlist
from poltroon.records.games import ENCOUNTER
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
            if saved.life < figure.stats.life and not saved.is_dead:
                after = min(after, saved.life - 1)  # a frailer sheet does not kill it
            if figure.status == "dead" and settled < figure.stats.life:
                after = saved.life  # a rest or a new sheet meanwhile does not undo a death
            if saved.is_dead and settled < saved.life:
                continue  # it died in another fight, and a potion in this one does not raise it
            spent = await _carry_uses(update, character, figure.spent, saved.spent)
            update.snapshot.carried.append(CarriedWounds(character, saved.wounds, after, spent))
            _add(update, character, after - saved.wounds)


async def _carry_uses(
    update: EncounterUpdate, character: int, in_fight: dict[str, int], saved: dict[str, int]
) -> dict[str, int]:
    """Where uses do not carry, a fight refills what was spent before it."""
    if (await update.caller.campaign()).uses_carry:
        settled = update.snapshot.settled_uses.get(character, {})
        change = {item: in_fight.get(item, 0) - settled.get(item, 0) for item in in_fight | settled}
    else:
        change = {item: -n for item, n in saved.items()}
    _add_uses(update, character, change)
    return change


def _add_uses(update: EncounterUpdate, character: int, change: dict[str, int]) -> None:
    settled = update.snapshot.settled_uses.setdefault(character, {})
    for item, n in change.items():
        settled[item] = settled.get(item, 0) + n
    if change:
        update.writes.append(partial(saved_items.add_spent, item=character, change=change))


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
            _add_uses(
                update, wounds.character, {name: -n for name, n in (wounds.spent or {}).items()}
            )


def _add(update: EncounterUpdate, character: int, amount: int) -> None:
    update.snapshot.settled[character] += amount
    update.writes.append(partial(saved_items.add_wounds, item=character, amount=amount))
