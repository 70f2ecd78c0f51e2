"""What follows each change to an encounter: the bot's moves, a checkpoint, and the timer."""

from dataclasses import replace

from bot import limits
from bot.core.caller import Caller
from bot.encounter import wording
from bot.encounter.board import boards
from bot.encounter.board.screens.board import waiting_for
from bot.encounter.gm.screens.panel import gm_screen
from bot.encounter.lobby import ratings
from bot.encounter.lobby.refreshing import refresh_lobby
from bot.encounter.orders import parley
from bot.encounter.state import custody, seats
from bot.encounter.state.pacing import SILENT_ROUNDS, Pacer
from bot.encounter.state.seats import FOES, PARTY, EncounterFight
from bot.encounter.state.update import EncounterUpdate
from bot.fights.runner import FightRunner
from bot.fights.snapshots import EncounterSnapshot, LastChange
from bot.ui.screen import Screen, note
from poltroon.aacs.orders import Direct, TellUnfinished
from poltroon.aacs.view import view
from poltroon.step import Step
from poltroon.swordplay.duel import Pick
from storage import fights


class EncounterRunner(FightRunner[EncounterSnapshot, EncounterUpdate]):
    def board(self, fight: EncounterFight) -> Screen:
        return boards.board(fight)

    def waiting_line(self, fight: EncounterFight) -> str:
        return wording.WAITING.format(tasks=waiting_for(boards.tasks(fight, seats.awaited(fight))))

    async def follow_up(self, caller: Caller, fight: EncounterFight) -> None:
        await ratings.rate(caller, fight, self.deliver)

    async def expire(self, update: EncounterUpdate) -> None:
        update.fight.set_deadline(None)
        if update.snapshot.parley:
            parley.let_the_roll_decide(update)
            return
        if update.snapshot.challenge:
            update.snapshot.challenge = None
            update.fight.backlog.append(note(wording.CHALLENGE_LAPSED))
            return
        update.fill = "round" if update.settings.slow and not update.state.duel else "wait"

    async def catch_up(self, update: EncounterUpdate) -> None:
        if not (update.state.round or update.fight.ended):
            await refresh_lobby(update)

    async def play_on(self, update: EncounterUpdate) -> None:
        if not update.is_aside:
            await self._move_on(update)
        if update.is_from_panel:
            said = update.reply.content if update.reply else ""
            update.reply = replace(gm_screen(update.fight, view(update.state)), content=said)

    async def _move_on(self, update: EncounterUpdate) -> None:
        snapshot, state = update.snapshot, update.state
        if state.phase == "over" and not update.fight.ended and update.undoes is None:
            update.play(TellUnfinished())
            snapshot.parley = snapshot.challenge = None
        _withdraw_outdated_challenge(update)
        snapshot.heard = update.heard
        if update.caller.interaction:
            snapshot.silent_rounds = 0
        for seat in snapshot.seats.values():
            seat.missed = None if seat.user == update.caller.user else seat.missed
        if update.purpose.routine:
            snapshot.played.add(update.caller.user)
        if update.undoes is None and state.phase != "over":
            _settle_tempers(update)
        if not state.round:
            snapshot.events.clear()
        elif update.undoes is None and not update.fight.ended:
            await Pacer(update).run()
        if update.undoes is None and (update.deed or Step() in update.inputs):
            _add_checkpoint(update)
        if state.phase == "over" and not update.fight.ended:
            update.close()
            snapshot.requests.clear()
            await custody.carry_out(update, list(state.named))
        _set_timer(update)


def _withdraw_outdated_challenge(update: EncounterUpdate) -> None:
    """Nobody is held to odds, or to a consent, that no longer apply."""
    snapshot, challenge = update.snapshot, update.snapshot.challenge
    if challenge and challenge.situation != seats.situation(snapshot, challenge):
        snapshot.challenge = None
        snapshot.challenged.discard(challenge.side)
        update.fight.backlog.append(note(wording.CHALLENGE_OUTDATED))


def _settle_tempers(update: EncounterUpdate) -> None:
    """Unless the GM has chosen its temper, a side is fearless for as long as it has a player."""
    own, played = update.settings.own_tempers, {f.side for f in seats.seated(update.snapshot)}
    for number in {PARTY, FOES} - update.settings.temper_chosen:
        if number in played and number not in own:
            own[number] = update.state.sides[number].temper
            update.play(Direct(number, "fearless"))
        elif number in own and number not in played:
            update.play(Direct(number, own.pop(number)))


def _add_checkpoint(update: EncounterUpdate) -> None:
    is_same_round = update.state.round == update.round_before and update.state.phase != "over"
    played = wording.DID_ROUND.format(round=update.round_before)
    if not update.deed and any(isinstance(given, Pick) for given in update.inputs):
        what = wording.DID_EXCHANGE
    elif not update.deed:
        what = wording.DID_MOVE if is_same_round else played
    elif (
        update.round_before and update.state.round > update.round_before and update.fill != "fight"
    ):
        what = f"{update.deed}, and {played}"
    else:
        what = update.deed
    is_secret = update.is_secret or seats.is_ambush(update.snapshot)
    update.snapshot.last_change = LastChange(
        update.step, what, update.caller.user, update.gm_before, is_secret or None
    )
    checkpoint = update.row.id, update.step, update.before
    update.writes.append(lambda tx: fights.add_checkpoint(tx, *checkpoint, limits.UNDO_STEPS))


def _set_timer(update: EncounterUpdate) -> None:
    """A ruling has no time limit, but does not stop the timer for anyone else."""
    snapshot, timer = update.snapshot, update.settings.timer
    asks_anew = update.wait != update.wait_before
    update.must_be_seen |= bool(asks_anew or update.events or seats.rulings(snapshot))
    is_running = timer and snapshot.silent_rounds < SILENT_ROUNDS
    if not (is_running and any(q.topic != "ruling" for q in seats.awaited(update.fight))):
        update.fight.set_deadline(None)
    elif asks_anew or update.row.due_at is None:
        update.fight.set_deadline(update.now + (timer or 0))


encounters = EncounterRunner(EncounterSnapshot, EncounterUpdate)
