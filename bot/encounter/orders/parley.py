"""A parley, which pauses the fight until the GM or the reaction roll decides."""

from contextlib import suppress

from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.state import seats
from bot.encounter.state.update import EncounterUpdate
from bot.fights.snapshots import OpenParley
from bot.ui.screen import note
from bot.ui.words import esc
from poltroon.aacs.events import Parleyed
from poltroon.aacs.orders import CallOff, Parley, Surrender
from poltroon.aacs.parley import outcome, reaction
from poltroon.errors import IllegalOrder


def call(update: EncounterUpdate, side: int) -> None:
    snapshot, has_a_judge = update.snapshot, _has_a_judge(update, side)
    if snapshot.challenge:
        raise Refusal(wording.ANSWER_THE_CHALLENGE)
    if snapshot.parley or (snapshot.parleyed_in and snapshot.parleyed_in == update.state.round):
        raise Refusal(wording.TALKED_THIS_ROUND)
    if snapshot.parleyed_in and not has_a_judge:
        raise Refusal(wording.TALKED_ALREADY)
    (event,) = update.play(Parley(side, secret=has_a_judge))
    assert isinstance(event, Parleyed) and event.roll
    snapshot.parley, snapshot.parleyed_in = (
        OpenParley(side, sum(event.roll.dice)),
        update.state.round,
    )
    update.deed = wording.DID_PARLEY
    if not has_a_judge:
        let_the_roll_decide(update)
    update.confirm(wording.PARLEY_CALLED)


def _has_a_judge(update: EncounterUpdate, side: int) -> bool:
    """A GM who fights for that side, or who left the foes to the bot, does not speak for them."""
    snapshot = update.snapshot
    if seats.is_opposed(snapshot, side):
        return True
    return not (snapshot.are_foes_picked or seats.figures_of(snapshot, update.row.owner_id))


def let_the_roll_decide(update: EncounterUpdate) -> None:
    parley = _close(update)
    foes, word = update.state.sides[1 - parley.side], reaction(parley.reaction)
    for edit in outcome(update.state, parley.side, parley.reaction):
        with suppress(IllegalOrder):  # no room for another modifier
            update.play(edit)
    text = wording.THEY_AGREE if update.state.ending else wording.THEY_REFUSE
    if not update.state.ending and not (foes.temper == "steady" and foes.can_talk):
        text = wording.THEY_DO_NOT_TALK
    update.fight.backlog.append(
        note(text.format(foes=esc(foes.name), roll=parley.reaction, word=word))
    )


def answer(update: EncounterUpdate, choice: str) -> None:
    update.require_gm()
    update.deed = wording.DID_ANSWER
    if choice == "roll":
        let_the_roll_decide(update)
        return
    _close(update)
    if choice == "fight":
        update.fight.backlog.append(note(wording.FIGHT_ON))
    else:
        update.play(CallOff("truce") if choice == "truce" else Surrender(int(choice)))


def _close(update: EncounterUpdate) -> OpenParley:
    if not (parley := update.snapshot.parley):
        raise Refusal(wording.NO_PARLEY)
    update.snapshot.parley = None
    return parley
