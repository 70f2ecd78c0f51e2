"""Until a fight begins, it follows the house rules, and its characters' sheets and rests."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.campaign.library import Library, Saved
from bot.encounter.state.update import EncounterUpdate
from poltroon.aacs.orders import Refit, Wound
from poltroon.errors import BadInput
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import refit
from poltroon.rulebook.book import Rulebook
from storage import fights, saved_items


async def refresh_lobby(update: EncounterUpdate) -> None:
    """What no longer fits is left as it was."""
    library = await Library.at(update.caller)
    # One record has one rulebook, so a fight that was undone back to its lobby keeps its own.
    if update.snapshot.based_at is None:
        with suppress(BadInput):
            await _adopt(update, library.rules)
    for name, character in update.snapshot.sources.items():
        if name in update.state.named and (item := await saved_items.by_id(library.db, character)):
            saved, figure = Saved.of(item).profile, update.state.named[name]
            with suppress(BadInput):
                sheet = replace(refit(update.state.rules, saved.sheet), name=name)
                if (sheet, saved.duel) != (figure.sheet, figure.duel or ""):
                    update.play(Refit(name, sheet, duel=saved.duel))
            if character in update.snapshot.settled:
                _take_in_rests(update, name, character, saved, library.campaign.uses_carry)


def _take_in_rests(
    update: EncounterUpdate, name: str, character: int, saved: Profile, uses_carry: bool
) -> None:
    snapshot, figure = update.snapshot, update.state.named[name]
    if (healed := snapshot.settled[character] - saved.wounds) > 0:
        update.play(Wound(name, -healed))
        snapshot.settled[character] = saved.wounds
    if snapshot.settled_uses.get(character) and not saved.spent and uses_carry:
        update.play(Refit(name, figure.sheet, refills=True))
        snapshot.settled_uses[character] = {}


async def _adopt(update: EncounterUpdate, rules: Rulebook) -> None:
    digest, body = await update.caller.services.rulebooks.freeze(rules)
    if digest == update.row.rulebook:
        return
    state, figures = update.state, update.state.everyone()
    sheets = [refit(rules, figure.sheet) for figure in figures]
    state.terrain = rules.terrain_named(state.terrain)
    for figure, sheet in zip(figures, sheets, strict=True):
        figure.sheet = sheet
        figure.conditions = {
            name: n for name, n in figure.conditions.items() if name in rules.effects
        }
    state.bind(rules)
    update.fight.rules, update.row.rulebook = rules, digest
    update.snapshot.requests.clear()
    update.snapshot.last_change, update.snapshot.rating = None, None
    update.before = update.snapshot.dump()  # an undo cannot go back past the old rules
    update.writes.append(partial(fights.drop_checkpoints, fight=update.row.id))
    update.writes.insert(0, partial(fights.add_rulebook, digest=digest, body=body))
