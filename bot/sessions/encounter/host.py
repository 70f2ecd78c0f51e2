"""The host of encounters: their board, their deadlines, and what follows each action."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from bot import limits
from bot.sessions.caller import Caller
from bot.sessions.encounter import seats
from bot.sessions.encounter.authority import Authority
from bot.sessions.encounter.choices import decision
from bot.sessions.encounter.pacing import Fill, Pacer, record
from bot.sessions.encounter.seats import EncounterFight
from bot.sessions.fight import Action
from bot.sessions.host import Host
from bot.tables import CarriedWounds, EncounterTable
from bot.text import muster
from bot.text.board import Board, board_screen, waiting_for
from bot.text.panels import gm_screen
from bot.text.screen import Control, Screen, note
from bot.text.words import band
from poltroon.aacs.engine import EncounterMove
from poltroon.aacs.questions import Question
from poltroon.aacs.view import view
from storage import fights, shelves

SILENT_ROUNDS = 2  # after which the timer pauses

_TASKS = {
    "move": "move",
    "stance": "declare",
    "flight": "flee or stay",
    "act": "give orders",
    "ruling": "rule on an action",
}


class Sitting:
    """One person's turn at an encounter."""

    def __init__(self, action: Action[EncounterTable], authority: Authority) -> None:
        self.action, self.authority = action, authority
        self.fight, self.table, self.state = action.fight, action.table, action.table.state
        self.fill: Fill = "nothing"

    def play(self, move: EncounterMove) -> None:
        record(self.action, move)

    def reply(self, text: str) -> None:
        """Confirm privately, unless they pressed the board and can see it change."""
        if (
            not self.action.caller.message
            or self.action.caller.message != self.fight.row.message_id
        ):
            self.action.reply = note(text)


class Encounters(Host[EncounterTable]):
    kind = "encounter"
    table_type = EncounterTable
    none_here = "No encounter is running in this channel. `/encounter start` begins one."

    async def authority(self, fight: EncounterFight, caller: Caller) -> Authority:
        return Authority(fight, caller, await self.is_gm(fight, caller))

    async def look(
        self, caller: Caller, control: Control | None = None, ended_too: bool = False
    ) -> Authority:
        """The fight as last committed, for reading."""
        fight = await self.load(caller, control)
        self.require_current(fight, control, ended_too)
        return await self.authority(fight, caller)

    @asynccontextmanager
    async def sit(
        self, caller: Caller, name: str, control: Control | None = None, *, ended_too: bool = False
    ) -> AsyncIterator[Sitting]:
        async with self.act(caller, name, control, ended_too=ended_too) as action:
            sitting = Sitting(action, await self.authority(action.fight, caller))
            before, had_begun = self._wait(action.fight), action.table.state.round > 0
            if not action.table.heard:
                action.table.heard = caller.user in seats.awaited(action.fight).values()
            action.table.silent_rounds = 0
            yield sitting
            await self._play_on(action, sitting.fill, before, had_begun)

    @asynccontextmanager
    async def sit_as_gm(
        self, caller: Caller, tool: str, control: Control | None = None, *, ended_too: bool = False
    ) -> AsyncIterator[Sitting]:
        async with self.sit(caller, tool, control, ended_too=ended_too) as sitting:
            sitting.authority.require_gm()
            yield sitting

    def gm_panel(self, fight: EncounterFight) -> Screen:
        table = fight.table
        return gm_screen(view(table.state), self.control(fight), table.hold, table.hidden)

    async def expire(self, action: Action[EncounterTable]) -> None:
        action.fight.row.due_at = None
        fill: Fill = "round" if action.table.slow else "wait"
        await self._play_on(action, fill, self._wait(action.fight), undoable=True)

    def _wait(self, fight: EncounterFight) -> tuple[object, ...]:
        """Changes whenever people are asked something new, and so are owed a fresh timer."""
        table = fight.table
        return self.stamp(fight), table.slow or table.state.phase, table.timer

    async def _play_on(
        self, action: Action[EncounterTable], fill: Fill, before: tuple[object, ...], undoable: bool
    ) -> None:
        fight, table, row = action.fight, action.table, action.fight.row
        if not table.state.round:
            table.events.clear()
        elif action.undoes is None and not fight.ended:
            Pacer(action, fill).run()
        if undoable and action.journal.events:
            assert fight.stored
            action.effects.append(
                partial(
                    fights.add_checkpoint,
                    fight=row.id,
                    step=action.step,
                    snapshot=fight.stored.snapshot,
                    keep=limits.UNDO_STEPS,
                )
            )
        if table.state.phase == "over" and not fight.ended:
            row.ended_at = action.now
            await self._save_wounds(action)
        changed = self._wait(fight) != before
        action.minor = action.name == "order" and not (
            changed or action.journal.events or seats.rulings(table)
        )
        timed = table.silent_rounds < SILENT_ROUNDS and not seats.rulings(table)
        if not (table.timer and timed and seats.awaited(fight)):
            row.due_at = None
        elif changed or row.due_at is None:
            row.due_at = action.now + table.timer

    async def _save_wounds(self, action: Action[EncounterTable]) -> None:
        table = action.table
        for name, character in table.characters.items():
            before = await shelves.wounds_of(self.db, character)
            if before is not None and name in table.state.named:
                after = table.state.named[name].wounds
                table.carried.append(CarriedWounds(character, before, after))
                action.effects.append(
                    partial(shelves.swap_wounds, item=character, expected=before, wounds=after)
                )

    def time_to_answer(self, fight: EncounterFight) -> int | None:
        return fight.table.timer

    def stamp(self, fight: EncounterFight) -> str:
        # Not the step: two people's clicks on one board must both count.
        return f"{fight.table.state.round}.{fight.table.undos}"

    def _waiting(self, fight: EncounterFight, awaited: dict[Question, int]) -> dict[int, list[str]]:
        waiting: dict[int, dict[str, None]] = {}
        for question, user in awaited.items():
            waiting.setdefault(user, {})[_TASKS[question.topic]] = None
        if not waiting:
            task = "resolve the round" if fight.table.state.round else "press Begin"
            return {fight.row.owner_id: [task]}
        return {user: list(tasks) for user, tasks in waiting.items()}

    def waiting_line(self, fight: EncounterFight) -> str:
        return waiting_for(self._waiting(fight, seats.awaited(fight)))

    def board(self, fight: EncounterFight) -> Screen:
        table, control, shown = fight.table, self.control(fight), seats.public_view(fight.table)
        if fight.ended:
            seed = fight.seed.seed or ""
            return muster.summary_screen(
                shown, control, seats.players(table), not table.hidden, seed
            )
        if not table.state.round:
            gm = fight.row.owner_id
            terms = muster.Terms(gm, table.slow, table.hold, table.timer, table.state.surprised)
            players = seats.players(table)
            return muster.lobby_screen(shown, control, players, terms, fight.seed.commitment)
        state, awaited = table.state, seats.awaited(fight)
        acts = {q.figure or "": q for q in awaited if q.topic == "act"}
        visible = set(acts) - seats.concealed(table) if state.phase == "orders" else set()
        idle = frozenset(name for name in visible if state.range not in state.named[name].kit.best)
        # A side's first question offers its stance with its move.
        leading = {q.side: q for q in reversed(awaited) if q.figure is None}
        return board_screen(
            Board(
                shown,
                control,
                seats.public_events(table, table.events),
                self._waiting(fight, awaited),
                [decision(table, question) for question in reversed(leading.values())],
                frozenset(acts),
                idle,
                any("evade" in acts[name].choices for name in idle),
                _notes(table),
                seats.rulings(table),
                not awaited,
                fight.row.due_at,
                bool(table.timer) and table.silent_rounds >= SILENT_ROUNDS,
                "" if fight.seed.salt else fight.seed.commitment,
            )
        )


def _notes(table: EncounterTable) -> dict[str, str]:
    notes = {
        name: "away" if seat.away else f"always {seat.standing}s"
        for name, seat in table.seats.items()
        if seat.away or seat.standing
    }
    for side, goal in table.standing_ranges.items():
        if leader := table.state.sides[side].leader:
            order = f"keeps to {band(goal)} range"
            notes[leader.name] = (
                f"{notes[leader.name]} · {order}" if leader.name in notes else order
            )
    return notes
