"""Duels: the challenge, the consent, and the fight in one message."""

from dataclasses import dataclass, replace
from functools import partial

from bot.sessions.caller import Caller, Press
from bot.sessions.fight import Action, Fight
from bot.sessions.host import Host
from bot.sessions.library import Library, figure_name
from bot.tables import DuelTable
from bot.text import challenge, duels
from bot.text.refusals import Refusal
from bot.text.screen import Screen, paged
from bot.text.words import DAY, esc, listed, mention
from poltroon.moves import Step
from poltroon.names import clean
from poltroon.rulebook import Rulebook
from poltroon.swordplay.duel import Choose, Duel, DuelMove, Exchange, Yield
from poltroon.swordplay.fighter import Fighter, parse_fighter, with_traits
from storage import results

CHALLENGE_SECONDS = 3600
IDLE_SECONDS = DAY  # after which the bot finishes a duel that is rolled by hand
FRAMES = 3


@dataclass(frozen=True)
class Contender:
    """One corner of a duel. Typed text replaces a player's active character."""

    user: int | None = None
    name: str = ""  # the user's
    typed: str | None = None
    traits: str = ""  # laid over the rest
    cause: str = ""


@dataclass(frozen=True)
class Terms:
    stakes: str = ""
    by_hand: bool = False
    lifetime: int = CHALLENGE_SECONDS


async def fighter_for(library: Library, contender: Contender, unnamed: str) -> Fighter:
    if contender.user is None or contender.typed:
        name = figure_name(contender.name) if contender.user else unnamed
        return parse_fighter(contender.typed or "", library.rules, name, contender.traits)
    saved = await library.active_character(contender.user)
    name, traits = (
        (saved.profile.name, saved.profile.duel) if saved else (figure_name(contender.name), "")
    )
    return with_traits(name, f"{traits} {contender.traits}", library.rules)


class Duels(Host[DuelTable]):
    kind = "duel"
    table_type = DuelTable
    none_here = "There is no duel in this channel. `/duel` starts one."

    async def _duel(self, library: Library, first: Contender, second: Contender) -> Duel:
        fighters = (
            await fighter_for(library, first, "First"),
            await fighter_for(library, second, "Second"),
        )
        return Duel.between(*fighters, library.rules)

    async def odds(self, caller: Caller, first: Contender, second: Contender) -> None:
        duel = await self._duel(await Library.at(self.services, caller), first, second)
        odds, handicap = await self.services.assess(caller, duel)
        lines = [f"**{esc(fighter.name)}**: {duels.describe(fighter)}" for fighter in duel.fighters]
        lines += ["", *duels.odds_lines(duel, odds, handicap, decimals=2)]
        footer = "Exact" + (", with the hero's best play." if duel.hero is not None else ".")
        await caller.outlet.whisper(Screen("The odds", tuple(lines), footer=footer))

    async def challenge(
        self, caller: Caller, first: Contender, second: Contender, terms: Terms
    ) -> None:
        if first.user is not None and first.user == second.user:
            raise Refusal("Nobody can duel themselves. Choose someone else, or name an `npc:`.")
        library = await Library.at(self.services, caller)
        duel = await self._duel(library, first, second)
        odds, handicap = await self.services.assess(caller, duel)
        table = DuelTable(
            state=duel,
            players=(first.user, second.user),
            causes=(clean(first.cause), clean(second.cause)),
            stakes=clean(terms.stakes),
            by_hand=terms.by_hand,
            lifetime=terms.lifetime,
            odds=odds,
            handicap=handicap,
        )
        await self._offer(caller, table, library.rules)

    async def _offer(self, caller: Caller, table: DuelTable, rules: Rulebook) -> None:
        players = [player for player in table.players if player]
        table.to_accept = [player for player in players if player != caller.user]
        async with self.open(caller, table, rules, "challenge") as action:
            action.rebase()
            action.people.update(players)
            action.fight.row.due_at = action.now + table.lifetime

    def _require_offered(self, action: Action[DuelTable]) -> None:
        if action.table.status != "offered":
            raise Refusal("That challenge has been taken up already.")

    async def accept(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "accept", press.control) as action:
            table = action.table
            self._require_offered(action)
            if caller.user not in (table.to_accept or [action.fight.row.owner_id]):
                raise Refusal("That is not yours to accept.")
            table.to_accept = [user for user in table.to_accept if user != caller.user]
            if table.to_accept:
                return
            table.status = "fighting"
            await self._play_on(action, to_the_end=not table.by_hand)
            if not table.by_hand:
                told = sorted({len(table.exchanges) * n // FRAMES for n in range(FRAMES)})
                commitment = action.fight.seed.commitment
                action.frames = [challenge.frame_screen(table, n, commitment) for n in told]

    async def call_off(self, caller: Caller, press: Press) -> None:
        """Decline or Withdraw."""
        async with self.act(caller, press.control.verb, press.control) as action:
            self._require_offered(action)
            is_owner = caller.user == action.fight.row.owner_id
            if not is_owner and (
                press.control.verb == "withdraw" or caller.user not in action.table.players
            ):
                raise Refusal(f"That is not yours to {press.control.verb}.")
            action.table.status = "withdrawn" if is_owner else "declined"
            _close(action)

    def _corner(self, action: Action[DuelTable]) -> int | None:
        """Which fighter is the caller's. Whoever staged two NPCs has none, but may roll."""
        players, user = action.table.players, action.caller.user
        if action.table.status != "fighting":
            raise Refusal("The duel has not begun.")
        if user in players:
            return players.index(user)
        if user != action.fight.row.owner_id or any(players):
            raise Refusal("Only the duellists can do that.")
        return None

    async def roll(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "roll", press.control) as action:
            self._corner(action)
            await self._play_on(action, Step())

    async def choose(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "choose", press.control) as action:
            if self._corner(action) != action.table.state.hero:
                raise Refusal("The choice is the hero's.")
            await self._play_on(action, Choose(press.arg(0) == "parry"))

    async def give_in(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "yield", press.control) as action:
            corner = self._corner(action)
            if corner is None:
                raise Refusal("Only a player's own fighter can yield. Press **Roll**.")
            await self._play_on(action, Yield(corner))

    async def _play_on(
        self, action: Action[DuelTable], move: DuelMove | None = None, *, to_the_end: bool = False
    ) -> None:
        """Play `move`, then on to the next wound or a player's choice."""
        table, duel = action.table, action.table.state
        solution = await self.services.solution(duel)
        if to_the_end and not duel.over:
            move = solution.next_move(duel)
        while move:
            exchanges = [event for event in action.play(move) if isinstance(event, Exchange)]
            table.exchanges += exchanges
            choosing = duel.clash and duel.hero is not None and table.players[duel.hero]
            pause = not to_the_end and (choosing or any(e.drew_blood for e in exchanges))
            move = None if duel.over or pause else solution.next_move(duel)
        action.fight.row.due_at = action.now + IDLE_SECONDS
        if duel.over:
            table.status = "fought"
            _close(action)
            _record(action)

    async def expire(self, action: Action[DuelTable]) -> None:
        if action.table.status == "fighting":
            await self._play_on(action, to_the_end=True)
        else:
            action.table.status = "expired"
            _close(action)

    async def rematch(self, caller: Caller, press: Press) -> None:
        await self.require_room(caller)
        async with self.act(caller, "rematch", press.control, ended_too=True) as action:
            old = action.table
            if caller.user not in (*old.players, action.fight.row.owner_id):
                raise Refusal("Only the duellists can ask for a rematch. `/duel` starts your own.")
            if old.rematched:
                raise Refusal("A rematch has been offered already.")
            old.rematched = True
        fresh = Duel.between(*old.state.fighters, action.fight.rules)
        table = replace(
            old, state=fresh, status="offered", exchanges=[], rematched=False, based_at=None
        )
        await self._offer(caller, table, action.fight.rules)

    async def rolls(self, caller: Caller, press: Press) -> None:
        table = (await self.load(caller, press.control)).table
        lines = duels.dice_lines(table.state, table.exchanges) or ["No dice yet."]
        screen = Screen("The dice", tuple(lines), footer="6 or more hits, 5 parries, 1 fumbles.")
        await caller.outlet.whisper(paged(screen, press.control.to("rolls"), press.number(0)))

    def stamp(self, fight: Fight[DuelTable]) -> str:
        duel = fight.table.state
        return f"{duel.round}.{int(bool(duel.clash))}"

    def waiting_line(self, fight: Fight[DuelTable]) -> str:
        table = fight.table
        if table.status == "offered":
            users = table.to_accept or [fight.row.owner_id]
            return (
                f"Waiting for {listed(map(mention, users))} to"
                f" {'accept' if table.to_accept else 'begin'}."
            )
        return challenge.waiting_line(table, fight.row.owner_id)

    def board(self, fight: Fight[DuelTable]) -> Screen:
        table, control, seed, row = fight.table, self.control(fight), fight.seed, fight.row
        if table.status == "offered":
            expires = row.due_at or 0
            return challenge.challenge_screen(
                table, control.timeless, row.owner_id, seed.commitment, expires
            )
        if table.status == "fighting":
            return challenge.fighting_screen(table, control, row.owner_id, seed.commitment)
        if table.status == "fought":
            return challenge.finished_screen(
                table, control.timeless, seed.commitment, seed.seed or ""
            )
        return challenge.unfought_screen(table)


def _close(action: Action[DuelTable]) -> None:
    action.fight.row.ended_at, action.fight.row.due_at = action.now, None


def _record(action: Action[DuelTable]) -> None:
    """Only duels between two people on a server count."""
    table, guild = action.table, action.fight.row.guild_id
    corner = table.state.winner or 0
    winner, loser = table.players[corner], table.players[1 - corner]
    if winner and loser and guild:
        # A win by yielding is no upset, whatever the odds were.
        chance = table.odds.of(corner) if table.state.yielded is None else 1.0
        result = results.Result(winner, loser, table.state.winner is None, chance)
        action.effects.append(partial(results.add, guild=guild, result=result))
