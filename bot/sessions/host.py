"""The path of every action: lock the fight, load, apply the rules, commit, then show it."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Hashable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import ClassVar, Generic

from bot import limits
from bot.sessions.caller import Caller, MessageLost, Outlet, Rejected, Repeat, Undelivered
from bot.sessions.campaigns import runs
from bot.sessions.fight import Action, Fight, T
from bot.sessions.services import Services
from bot.text.refusals import Refusal, undelivered, withheld, wording
from bot.text.screen import Control, Screen, note
from bot.text.words import DAY, count
from poltroon.errors import IllegalOrder
from poltroon.games import Kind
from poltroon.record import Entry
from poltroon.rulebook import Rulebook
from storage import fights
from storage.errors import StorageError
from storage.fights import FightRef, FightRow

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 5, 3600
MOST_RETRIES = 180  # about a week


class Host(ABC, Generic[T]):
    """Runs the fights of one kind."""

    kind: ClassVar[Kind]
    none_here: ClassVar[str]
    table_type: type[T]

    def __init__(self, services: Services) -> None:
        self.services = services
        self.db = services.db

    @abstractmethod
    def board(self, fight: Fight[T]) -> Screen: ...

    @abstractmethod
    def stamp(self, fight: Fight[T]) -> str:
        """Names the moment, so that a button made for another is refused."""

    @abstractmethod
    def waiting_line(self, fight: Fight[T]) -> str: ...

    @abstractmethod
    async def expire(self, action: Action[T]) -> None:
        """Act on the fight's deadline."""

    def time_to_answer(self, fight: Fight[T]) -> int | None:
        """Seconds that people are owed from when they can first see the board."""
        return None

    def control(self, fight: Fight[T]) -> Control:
        return Control("", fight.row.id, self.stamp(fight))

    def lock(self, channel: int, fight: int | None = None) -> asyncio.Lock:
        key: Hashable = (self.kind, fight if self.kind == "duel" else channel)
        return self.services.lock(key)

    async def is_gm(self, fight: Fight[T], caller: Caller) -> bool:
        """Its own GM, or one of the campaign's."""
        return caller.user == fight.row.owner_id or runs(
            caller, await self.services.campaigns.at(caller)
        )

    async def revive(self, row: FightRow) -> Fight[T]:
        return Fight.load(self.table_type, row, await self.services.rulebooks.thaw(row.rulebook))

    async def load(self, caller: Caller, control: Control | None = None) -> Fight[T]:
        """The fight that a control belongs to, or else the channel's."""
        if control:
            row = await fights.by_id(self.db, control.subject)
        else:
            row = await fights.in_channel(self.db, caller.channel, self.kind)
        if not row or not self._is_here(row, caller):
            gone = "That fight is no longer here: it was moved, deleted or pruned."
            raise Refusal(gone if control else self.none_here)
        return await self.revive(row)

    def _is_here(self, row: FightRow, caller: Caller) -> bool:
        return (row.kind, row.channel_id) == (self.kind, caller.channel)

    async def _take(self, caller: Caller, control: Control | None) -> Fight[T]:
        """A fight to change. A warm one is kept again only once it has been committed."""
        fight = self.services.warm.get(control.subject) if control else None
        if fight is None or not self._is_here(fight.row, caller):
            fight = await self.load(caller, control)
        self.services.warm.pop(fight.row.id, None)
        if caller.interaction and await fights.has_applied(self.db, fight.row, caller.interaction):
            raise Repeat
        return fight

    async def entries(self, fight: Fight[T], first: int = 1, last: int = 0) -> list[Entry]:
        stored = await fights.entries(self.db, fight.row.id, first, last or fight.row.steps)
        return [Entry.model_validate_json(entry) for entry in stored]

    def require_current(self, fight: Fight[T], control: Control | None, ended_too: bool) -> None:
        if fight.ended and not ended_too:
            raise Refusal("That fight is over." if control else self.none_here)
        if control and control.stamp and control.stamp != self.stamp(fight):
            raise Refusal("That button is from an earlier moment, so nothing was changed.")

    @asynccontextmanager
    async def act(
        self, caller: Caller, name: str, control: Control | None = None, *, ended_too: bool = False
    ) -> AsyncIterator[Action[T]]:
        """Change a fight. If the block raises, nothing is kept."""
        async with self.lock(caller.channel, control.subject if control else None):
            fight = await self._take(caller, control)
            action = Action(fight, caller, name, self.services.clock())
            try:
                self.require_current(fight, control, ended_too)
                yield action
            except (Refusal, IllegalOrder) as error:
                raise await self._refusal(caller, fight, error) from None
            await self.commit(action)

    async def _refusal(
        self, caller: Caller, spoiled: Fight[T], error: Refusal | IllegalOrder
    ) -> Refusal:
        assert spoiled.stored
        fight = await self.revive(spoiled.stored)
        if (fight.row.post_at or fight.row.failures) and caller.message == fight.row.message_id:
            # They pressed a board that was never brought up to date, and this click can do that.
            await self.deliver(fight, caller.outlet)
        waiting = "" if fight.ended else self.waiting_line(fight)
        return Refusal(f"{wording(error)}\n{waiting}".strip())

    @asynccontextmanager
    async def open(
        self, caller: Caller, table: T, rules: Rulebook, name: str
    ) -> AsyncIterator[Action[T]]:
        """Start a fight in the caller's channel."""
        assert caller.interaction
        async with self.lock(caller.channel, caller.interaction):
            if await fights.by_id(self.db, caller.interaction):
                raise Repeat
            await self.require_room(caller)
            digest, body = self.services.rulebooks.freeze(rules)
            row = FightRow(
                caller.interaction, self.kind, caller.guild, caller.channel, caller.user, digest
            )
            fight = Fight(row, None, table, rules)
            fight.reseed()
            action = Action(fight, caller, name, self.services.clock())
            action.people.add(caller.user)
            action.effects.append(lambda tx: fights.add_rulebook(tx, digest, body))
            yield action
            await self.commit(action)

    async def require_room(self, caller: Caller) -> None:
        await self.require_free(caller.channel)
        total, owned = await fights.count_live(self.db, caller.guild, caller.user)
        if owned >= limits.FIGHTS_PER_USER:
            raise Refusal(
                f"You have {count(owned, 'fight')} open, which is the limit. End some first."
            )
        if caller.guild and total >= limits.FIGHTS_PER_SERVER:
            raise Refusal(
                f"This server has {total:,} fights open, which is the limit. End some first."
            )

    async def require_free(self, channel: int) -> None:
        if await fights.is_busy(self.db, channel, self.kind):
            raise Refusal(
                f"This channel already has an unfinished {self.kind}. End it first, or use a"
                " thread." + " `/encounter status` shows it." * (self.kind == "encounter")
            )

    async def commit(self, action: Action[T]) -> None:
        fight, caller, row = action.fight, action.caller, action.fight.row
        self.services.warm.pop(row.id, None)
        row.steps, row.updated_at = action.step, action.now
        row.newest_interaction = max(row.newest_interaction, caller.interaction or 0)
        if not action.minor:
            row.post_at = action.now + FIRST_RETRY
        fight.write_snapshot()
        fight.write_backlog()
        async with self.db.write() as tx:
            fights.save(tx, row, fight.stored)
            fights.append(tx, row, caller.interaction, action.entry())
            if action.people:
                fights.add_participants(tx, row.id, action.people)
            for effect in action.effects:
                effect(tx)
        fight.stored = replace(row)
        # The first answer to a click can edit the message that it came from, so that goes first.
        board_first = row.steps == 1 or (caller.message and caller.message == row.message_id)
        if action.reply and not board_first:
            await caller.outlet.whisper(action.reply)
        await self.deliver(fight, caller.outlet, action.frames, action.quiet)
        if action.reply and board_first:
            await caller.outlet.whisper(action.reply)

    async def deliver(
        self, fight: Fight[T], outlet: Outlet, frames: Sequence[Screen] = (), quiet: bool = False
    ) -> None:
        """Bring the channel up to date. What cannot be posted stays marked, and is tried again."""
        row = fight.row
        self.services.warm.pop(row.id, None)
        if row.failures:
            self._extend_deadline(fight, self.services.clock())
        try:
            with suppress(Undelivered):
                for frame in frames if row.message_id else ():
                    await outlet.edit(row.message_id or 0, frame)
                    await asyncio.sleep(self.services.reveal_seconds)
            while fight.backlog:
                try:
                    await _show(outlet, row.message_id, fight.backlog[0])
                except Rejected:  # trying again would hold up everything behind it for ever
                    await _show(outlet, row.message_id, withheld(fight.backlog[0]))
                row.message_id = None
                del fight.backlog[0]
            board = self.board(fight)
            row.message_id = await _show(
                outlet, row.message_id, replace(board, pings=()) if quiet else board
            )
            row.post_at, row.failures = None, 0
        except Undelivered as failure:
            await self._postpone(fight, outlet, failure)
        fight.write_backlog()
        if row != fight.stored:
            try:
                async with self.db.write() as tx:
                    fights.save(tx, row, fight.stored)
                fight.stored = replace(row)
            except StorageError as error:
                # The action itself is safe. At worst its messages are posted again.
                log.error("Fight %d: %s", row.id, error)
        if not fight.ended:
            self.services.warm[row.id] = fight

    async def _postpone(self, fight: Fight[T], outlet: Outlet, failure: Undelivered) -> None:
        row, now = fight.row, self.services.clock()
        # Only the error's kind: the text of some includes the request's headers, and so the token.
        cause = failure.advice or type(failure.__cause__).__name__
        log.warning("Fight %d is saved but not posted: %s", row.id, cause)
        # Outside a server the bot may only be able to answer, and the next click catches up.
        fixable = failure.advice and row.guild_id
        # A person is told each time that they act, but a GM who did nothing only once.
        if fixable and (not row.failures or row.updated_at > now - FIRST_RETRY):
            await outlet.warn(undelivered(self.kind, row.channel_id, failure.advice))
        wait = min(FIRST_RETRY * 2 ** min(row.failures, 20), LAST_RETRY)
        row.failures += 1
        if failure.for_good or (failure.advice and not fixable) or row.failures > MOST_RETRIES:
            row.post_at = None
        else:
            row.post_at = now + wait
        self._extend_deadline(fight, row.post_at or now + limits.IDLE_DAYS * DAY)

    async def wake(self, ref: FightRef) -> None:
        """Act on a deadline that has passed, or post what is still owed."""
        async with self.lock(ref.channel_id, ref.id):
            found = await fights.by_id(self.db, ref.id)
            if not found or found.channel_id != ref.channel_id:
                return
            fight, now = await self.revive(found), self.services.clock()
            row = fight.row
            outlet = self.services.outlet_for(row.channel_id, row.owner_id)
            if row.post_at is not None:
                self._extend_deadline(fight, now)
            if row.due_at is not None and row.due_at <= now:
                caller = Caller(outlet, None, 0, "", row.guild_id, row.channel_id)
                action = Action(fight, caller, "deadline", now)
                await self.expire(action)
                await self.commit(action)
            elif row.post_at is not None:
                await self.deliver(fight, outlet)

    def _extend_deadline(self, fight: Fight[T], shown_at: float) -> None:
        """Nobody is timed out for a board that they could not see."""
        if fight.row.due_at is not None and (seconds := self.time_to_answer(fight)):
            fight.row.due_at = shown_at + seconds

    async def repost(self, caller: Caller) -> None:
        """Bring the board to the foot of the channel."""
        async with self.lock(caller.channel):
            fight = await self.load(caller)
            buried = None
            if not fight.backlog:
                buried, fight.row.message_id = fight.row.message_id, None
            await self.deliver(fight, caller.outlet, quiet=True)
            if buried and fight.row.message_id and not fight.ended:
                with suppress(Undelivered):
                    await caller.outlet.edit(buried, note("This board has moved down the channel."))


async def _show(outlet: Outlet, message: int | None, screen: Screen) -> int:
    if message is not None:
        with suppress(MessageLost):
            await outlet.edit(message, screen)
            return message
    return await outlet.post(screen)
