"""Wounds that outlast a fight. A saved character takes only what this fight changed."""

from functools import partial

from bot.campaign.library import Saved
from bot.encounter.update import EncounterUpdate
from bot.fights.snapshots import CarriedWounds
from storage import saved_items


async def carry_out(update: EncounterUpdate, names: list[str]) -> None:
    """For figures that are leaving the fight."""
    for name in names:
        character = update.snapshot.characters.get(name)
        if character and (item := await saved_items.by_id(update.caller.db, character)):
            saved = Saved.of(item).profile
            settled = update.snapshot.settled.setdefault(character, saved.wounds)
            after = min(
                max(saved.wounds + update.state.named[name].wounds - settled, 0), saved.life
            )
            if saved.is_dead and settled < saved.life:
                continue  # it died in another fight, and a potion in this one does not raise it
            update.snapshot.carried.append(CarriedWounds(character, saved.wounds, after))
            _add(update, character, after - saved.wounds)


async def take_back(update: EncounterUpdate, carried: list[CarriedWounds]) -> None:
    """As far as it can: they may have rested since."""
    for wounds in carried:
        if item := await saved_items.by_id(update.caller.db, wounds.character):
            update.snapshot.settled.setdefault(wounds.character, wounds.after)
            _add(update, wounds.character, max(wounds.before - wounds.after, -item.wounds))


def _add(update: EncounterUpdate, character: int, amount: int) -> None:
    update.snapshot.settled[character] += amount
    update.writes.append(partial(saved_items.add_wounds, item=character, amount=amount))
