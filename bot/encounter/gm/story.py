"""The GM's hand on the story: narration, names, goals, and who wins."""

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.board.screens.narration import narration
from bot.encounter.runner import encounters
from bot.encounter.state.authority import look
from bot.encounter.state.update import EncounterUpdate
from bot.fights.update import Purpose
from bot.ui.screen import note
from poltroon.aacs import orders as o
from poltroon.aacs.events import Narrated
from poltroon.text.names import checked_name, clean


async def say(caller: Caller, line: str, typed: str | None) -> None:
    """After the ending it is an epilogue, which the record does not hold."""
    seen = await look(caller, ended_too=True)
    seen.require_gm()
    if not (text := clean(line)):
        raise Refusal(wording.NOTHING_SAID)
    speaker = seen.any_figure(typed).name if typed else ""
    if seen.fight.ended:
        await caller.responder.post(note(narration(Narrated(text, speaker), ())))
    else:
        await _say(caller, text, speaker)


@encounters.handler(Purpose("gm say"))
async def _say(update: EncounterUpdate, text: str, speaker: str) -> None:
    """At once, in the board's place. The board follows it."""
    update.play(o.Narrate(text, speaker))
    update.fight.backlog.append(note(narration(Narrated(text, speaker), ())))
    update.deed = wording.DID_SAY


@encounters.handler(Purpose("gm names"))
async def name(update: EncounterUpdate, title: str, party: str, foes: str) -> None:
    update.require_gm()
    update.snapshot.title = checked_name(title) if clean(title) else ""
    for side, typed in enumerate((party, foes)):
        if clean(typed):
            update.play(o.Rename(side, checked_name(typed)))
    update.deed = wording.DID_NAME
    update.confirm(wording.NAMED)


@encounters.handler(Purpose("gm goals", edit=True))
async def set_goals(update: EncounterUpdate, side: int, until: int | None, vital: str) -> None:
    """In place of any that were set before."""
    update.require_gm()
    if until and until < update.state.round:
        raise Refusal(wording.ROUND_PAST.format(round=until))
    chosen = update.figures(vital) if vital.strip() else []
    for number in (0, 1):
        update.play(o.Hold(number, until if number == side else None))
    for figure in update.state.figures():
        if bool(figure.vital) != (figure in chosen):
            update.play(o.Stake(figure.name, figure in chosen))
    update.deed = wording.DID_GOALS
    update.confirm(wording.GOALS_SET)


@encounters.handler(Purpose("award"))
async def award(update: EncounterUpdate, typed: str) -> None:
    update.require_gm()
    update.play(o.Award(update.any_side(typed)))
    update.deed = wording.DID_END
    update.confirm(wording.ENDED)
