"""A knockout: sign up, press Ready, and the bout is fought."""

from dataclasses import replace
from functools import partial

from bot.sessions.caller import Caller, Press
from bot.sessions.duels import Contender, fighter_for
from bot.sessions.fight import Action, Fight
from bot.sessions.host import Host
from bot.sessions.library import Library
from bot.tables import TournamentTable
from bot.text import bracket, duels
from bot.text.board import seal
from bot.text.refusals import Refusal
from bot.text.screen import BODY_LIMIT, Button, Control, Screen, paged, paginate
from bot.text.words import esc, mention
from poltroon.games import load_events
from poltroon.names import clean, numbered
from poltroon.swordplay.fighter import with_traits
from poltroon.swordplay.tournament import (
    MAX_ENTRANTS,
    MIN_ENTRANTS,
    Draw,
    Match,
    Open,
    Tournament,
    Walkover,
)
from storage import fights, results

READY_SECONDS = 600

TournamentAction = Action[TournamentTable]


class Tournaments(Host[TournamentTable]):
    kind = "tournament"
    table_type = TournamentTable
    none_here = "There is no tournament in this channel. `/tournament` opens one."

    async def announce(self, caller: Caller, title: str, window: int, equal: bool) -> None:
        """Open the sign-up, or bring back the board of the one that is running."""
        if await fights.is_busy(self.db, caller.channel, self.kind):
            await self.repost(caller)
            return
        rules = (await Library.at(self.services, caller)).rules
        state = Tournament(hero_damage_bonus=rules.duel.hero_damage_bonus)
        table = TournamentTable(
            state=state, title=clean(title) or "Tournament", window=window, equal=equal
        )
        async with self.open(caller, table, rules, "announce"):
            pass

    async def enter(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "enter", press.control) as action:
            table, entrants = action.table, action.table.state.entrants
            if caller.user in table.users:
                raise Refusal("You have signed up already.")
            if len(entrants) == MAX_ENTRANTS:
                raise Refusal(f"The lists are full at {MAX_ENTRANTS}. Watch for someone to leave.")
            library = await Library.at(self.services, caller)
            fighter = await fighter_for(library, Contender(caller.user, caller.name), "")
            if table.equal:
                fighter = with_traits(fighter.name, "", action.fight.rules)
            (name,) = numbered(fighter.name, 1, [entrant.name for entrant in entrants])
            entrants.append(replace(fighter, name=name))
            table.users.append(caller.user)
            action.people.add(caller.user)

    async def scratch(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "scratch", press.control) as action:
            entrant = _entrant(action)
            del action.table.users[entrant], action.table.state.entrants[entrant]

    async def _require_organiser(self, action: TournamentAction) -> None:
        caller, owner = action.caller, action.fight.row.owner_id
        if not (caller.manages_channel or await self.is_gm(action.fight, caller)):
            raise Refusal(f"That is for the organiser, {mention(owner)}.")

    async def draw(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "draw", press.control) as action:
            await self._require_organiser(action)
            if len(action.table.users) < MIN_ENTRANTS:
                raise Refusal(f"A tournament needs {MIN_ENTRANTS} entrants. Press **Join**.")
            action.rebase()
            action.play(Draw())
            opened = f"The lists are closed, with {len(action.table.users)} entrants."
            title, footer = esc(action.table.title), seal(action.fight.seed.commitment)
            action.fight.backlog.append(Screen(title, (opened,), footer=footer, tone="report"))
            self._settle(action, rounds_before=0)

    async def cancel(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "cancel", press.control) as action:
            await self._require_organiser(action)
            action.fight.row.ended_at, action.fight.row.due_at = action.now, None

    async def ready(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "ready", press.control) as action:
            table, entrant = action.table, _entrant(action)
            mine = {n: m for n, m in table.state.open_matches.items() if entrant in m.entrants}
            if not mine:
                raise Refusal("You have no bout to fight this round.")
            ((number, match),) = mine.items()
            table.ready.add(entrant)
            rounds = len(table.state.rounds)
            if table.ready >= set(match.entrants):
                stage = bracket.round_name(len(table.state.rounds[-1]))
                await self._fight(action, number, match, counts=True)
                lines = bracket.bout_lines(bracket.bouts(table.state, action.journal.events))
                _report(action, stage, [*lines, "", bracket.match_line(table, match)])
            self._settle(action, rounds)

    async def call_time(self, caller: Caller, press: Press) -> None:
        async with self.act(caller, "call time", press.control) as action:
            await self._require_organiser(action)
            await self.expire(action)

    async def expire(self, action: TournamentAction) -> None:
        """Whoever is ready goes through. If neither is, the dice decide, off the record."""
        table = action.table
        rounds, stage = len(table.state.rounds), bracket.round_name(len(table.state.rounds[-1]))
        matches = table.state.open_matches
        for number, match in matches.items():
            if present := table.ready.intersection(match.entrants):
                action.play(Walkover(number, present.pop()))
            else:
                await self._fight(action, number, match, counts=False)
        _report(action, f"{stage}: time", [bracket.match_line(table, m) for m in matches.values()])
        self._settle(action, rounds)

    async def _fight(
        self, action: TournamentAction, number: int, match: Match, counts: bool
    ) -> None:
        state, users = action.table.state, action.table.users
        solution = await self.services.solution(state.duel_between(*match.entrants))
        action.play(Open(number))
        while state.duel:
            action.play(solution.next_move(state.duel))
        if counts:
            corner = int(match.winner != match.first)
            # Draws are refought, so they are left out of the chance.
            chance = solution.odds.of(corner) / (1 - solution.odds.draw)
            result = results.Result(
                users[match.entrants[corner]], users[match.entrants[1 - corner]], False, chance
            )
            action.effects.append(
                partial(results.add, guild=action.fight.row.guild_id, result=result)
            )

    def _settle(self, action: TournamentAction, rounds_before: int) -> None:
        table, row = action.table, action.fight.row
        if (champion := table.state.champion) is not None:
            row.ended_at, row.due_at = action.now, None
            user = table.users[champion]
            action.effects.append(
                partial(results.add_title, guild=row.guild_id, user=user, title=table.title)
            )
        elif len(table.state.rounds) > rounds_before:
            table.ready.clear()
            row.due_at = action.now + table.window
        else:
            action.quiet = True
            row.due_at = row.due_at or action.now + table.window

    async def show_bracket(self, caller: Caller, press: Press) -> None:
        table = (await self.load(caller, press.control)).table
        screen = Screen(esc(table.title), tuple(bracket.bracket_lines(table)))
        await caller.outlet.whisper(paged(screen, press.control.to("bracket"), press.number(0)))

    async def rolls(self, caller: Caller, press: Press) -> None:
        fight, step = await self.load(caller, press.control), press.number(0)
        events = [
            e for entry in await self.entries(fight, step, step) for e in load_events(entry.events)
        ]
        lines = [
            line
            for duel, exchanges in bracket.bouts(fight.table.state, events)
            for line in (duels.scoreline(duel, duel.hp), *duels.dice_lines(duel, exchanges), "")
        ]
        screen = Screen("The dice", tuple(lines) or ("No dice were rolled.",))
        await caller.outlet.whisper(paged(screen, press.control.to("bout", step), press.number(1)))

    def time_to_answer(self, fight: Fight[TournamentTable]) -> int:
        return fight.table.window

    def stamp(self, fight: Fight[TournamentTable]) -> str:
        return str(len(fight.table.state.rounds))

    def waiting_line(self, fight: Fight[TournamentTable]) -> str:
        if not fight.table.state.rounds:
            return f"Waiting for {mention(fight.row.owner_id)} to press Begin."
        return "Waiting for the rest to be ready."

    def board(self, fight: Fight[TournamentTable]) -> Screen:
        table, control, row = fight.table, self.control(fight), fight.row
        if fight.ended:
            return bracket.closing_screen(table, control.timeless, fight.seed.seed or "")
        if not table.state.rounds:
            return bracket.signup_screen(table, control, row.owner_id, fight.seed.commitment)
        return bracket.round_screen(
            table, control, row.due_at or self.services.clock() + table.window
        )


def _entrant(action: TournamentAction) -> int:
    if action.caller.user not in action.table.users:
        raise Refusal("You are not in this tournament.")
    return action.table.users.index(action.caller.user)


def _report(action: TournamentAction, title: str, lines: list[str]) -> None:
    dice = Button("Dice", Control("bout", action.fight.row.id, "", (str(action.step),)))
    for page in paginate(lines, BODY_LIMIT):
        action.fight.backlog.append(Screen(title, page, tone="report", rows=((dice,),)))
