"""An encounter read back from its log: the dice of a round, or the whole story."""

import asyncio

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter.board import wording
from bot.encounter.board.screens import report
from bot.encounter.board.screens.arithmetic import dice_screen
from bot.encounter.board.screens.chronicle import chronicle
from bot.encounter.state import rights
from bot.encounter.state.authority import look
from bot.ui.screen import Download, Screen


async def show_dice(caller: Caller) -> None:
    seen = await look(caller, rights.anyone, ended_too=True)
    span = [caller.press.number(n) for n in range(4)]
    first_step, last_step, first_round, last_round = span
    story = await seen.story(first_step, last_step)

    def build() -> Screen:
        wanted = []
        for number, events in report.split_rounds(story.events).items():
            if first_round <= number <= last_round:
                wanted += events
        return dice_screen(wanted, [side.name for side in seen.view.sides])

    await caller.show_pages(await asyncio.to_thread(build), caller.control.to("dice", *span))


async def export(caller: Caller, full: bool = False) -> None:
    """As Markdown. It is made for sharing, so it holds secrets only if the GM asks for them."""
    seen = await look(caller, rights.gm if full else rights.anyone, ended_too=True)
    if not seen.view.round:
        raise Refusal(wording.NOTHING_TO_EXPORT)
    story = await seen.story(in_public=not full)
    known = seen if full else seen.public
    text = await asyncio.to_thread(chronicle, known, story.events, story.undos)
    await caller.tell(wording.EXPORTED, Download(f"encounter-{seen.id}.md", text.encode()))
