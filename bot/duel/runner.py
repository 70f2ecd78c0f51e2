"""A duel that has been taken up: its rolls, its deadline and its board."""

from functools import partial

from bot.duel import odds
from bot.duel.screens import challenge
from bot.duel.snapshot import DuelSnapshot
from bot.fights.fight import Fight
from bot.fights.runner import FightRunner
from bot.fights.update import FightUpdate
from bot.ui.screen import Screen
from bot.ui.words import DAY
from poltroon.sides import Side
from poltroon.step import Step
from poltroon.swordplay.duel import Duel, DuelInput, Exchange
from storage import names, results

IDLE_SECONDS = DAY  # after which the bot finishes a duel that is rolled by hand


class DuelUpdate(FightUpdate[DuelSnapshot, Duel, DuelInput, Exchange]):
    def corner(self) -> Side | None:
        """Which fighter is the caller's. Whoever staged two NPCs has none."""
        players, user = self.snapshot.players, self.caller.user
        return Side(players.index(user)) if user in players else None

    async def play_through(self, given: DuelInput, *, to_the_end: bool = False) -> None:
        """Play `given`, then on to the next wound or a player's choice."""
        duel = self.state
        solution = await odds.solution(self.caller, self.state)
        while True:
            exchanges = self.play(given)
            self.snapshot.exchanges += exchanges
            if duel.over:
                return
            if not to_the_end:
                is_choosing = self.snapshot.chooser() is not None
                if is_choosing or any(exchange.drew_blood for exchange in exchanges):
                    return
            given = solution.next_input(duel)

    async def cross(self) -> None:
        """Pick a stance for whoever has not, and play until the next wound."""
        duel = self.state
        solution = await odds.stance_solution(self.caller, self.state)
        for corner in duel.to_pick:
            self.play(solution.pick(duel, corner))
        while not (duel.over or duel.to_pick):
            self.snapshot.exchanges += self.play(Step())

    async def play_out(self) -> None:
        solution = await odds.solution(self.caller, self.state)
        await self.play_through(solution.next_input(self.state), to_the_end=True)


class DuelRunner(FightRunner[DuelSnapshot, DuelUpdate]):
    async def expire(self, update: DuelUpdate) -> None:
        if update.snapshot.status != "fighting":
            update.snapshot.status = "expired"
            update.close()
        elif update.snapshot.has_secret_picks():
            await update.cross()
        else:
            await update.play_out()

    async def play_on(self, update: DuelUpdate) -> None:
        snapshot = update.snapshot
        if snapshot.status != "fighting":
            return
        keeps_deadline = snapshot.has_secret_picks() and update.row.due_at is not None
        if not keeps_deadline:
            update.fight.set_deadline(update.now + (snapshot.time_to_answer() or IDLE_SECONDS))
        update.fight.pinged |= {update.caller.user}  # they are looking at the board already
        if update.state.over:
            snapshot.status = "fought"
            update.close()
            _record(update)

    def waiting_line(self, fight: Fight[DuelSnapshot]) -> str:
        return challenge.waiting_line(fight.snapshot, fight.row.owner_id)

    def board(self, fight: Fight[DuelSnapshot]) -> Screen:
        match fight.snapshot.status:
            case "offered":
                return challenge.challenge_screen(fight)
            case "fighting":
                return challenge.fighting_screen(fight)
            case "fought":
                return challenge.finished_screen(fight)
            case "declined" | "withdrawn" | "expired" | "called off":
                return challenge.unfought_screen(fight.snapshot)


def _record(update: DuelUpdate) -> None:
    """Store the result of a duel, if it was between two people on a server."""
    snapshot, duel = update.snapshot, update.state
    corner = duel.winner or Side.FIRST
    winner, loser = snapshot.on_record(corner), snapshot.on_record(corner.other)
    snapshot.deserted = None  # a rematch is against an NPC
    if winner is not None and loser is not None and update.row.guild_id:
        # A win by yielding is no upset, whatever the odds were.
        chance = snapshot.odds.of(corner) if duel.yielded is None else 1.0
        result = results.Result(
            winner=winner,
            loser=loser,
            drawn=duel.winner is None,
            chance=chance,
            stances=bool(duel.stances),
        )
        update.writes.append(partial(results.add, guild=update.row.guild_id, result=result))
        players = {user: snapshot.names.get(user, "") for user in (winner, loser)}
        update.writes.append(partial(names.remember, guild=update.row.guild_id, names=players))


duels = DuelRunner(DuelSnapshot, DuelUpdate)
