"""A tournament's bouts, its rounds and its deadline."""

from functools import partial

from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.duel import odds
from bot.fights.fight import Fight
from bot.fights.runner import FightRunner
from bot.fights.snapshots import TournamentSnapshot
from bot.fights.update import FightUpdate
from bot.tournament import screens, wording
from bot.ui.screen import Screen
from bot.ui.words import mention
from poltroon.swordplay.duel import Exchange
from poltroon.swordplay.tournament import Bout, Match, Open, Tournament, TournamentInput, Walkover
from storage import names, results


def require_organiser(caller: Caller, fight: Fight[TournamentSnapshot], is_gm: bool) -> None:
    if not (caller.manages_channel or is_gm):
        raise Refusal(wording.NOT_THE_ORGANISER.format(organiser=mention(fight.row.owner_id)))


class TournamentUpdate(
    FightUpdate[TournamentSnapshot, Tournament, TournamentInput, Bout | Exchange]
):
    def entrant(self) -> int:
        if self.caller.user not in self.snapshot.users:
            raise Refusal(wording.NOT_ENTERED)
        return self.snapshot.users.index(self.caller.user)

    def require_organiser(self) -> None:
        require_organiser(self.caller, self.fight, self.is_gm)

    async def fight_bout(self, number: int, match: Match, on_record: bool) -> None:
        solution = await odds.solution(self.caller, self.state.duel_between(*match.entrants))
        self.play(Open(number))
        while self.state.duel:
            self.play(solution.next_input(self.state.duel))
        if on_record:
            corner = int(match.winner != match.first)
            winner, loser = (self.snapshot.users[match.entrants[n]] for n in (corner, 1 - corner))
            # Draws are refought, so they are left out of the chance.
            chance = solution.odds.of(corner) / (1 - solution.odds.draw)
            result = results.Result(winner, loser, False, chance)
            self.writes.append(partial(results.add, guild=self.row.guild_id, result=result))


class TournamentRunner(FightRunner[TournamentSnapshot, TournamentUpdate]):
    async def expire(self, update: TournamentUpdate) -> None:
        """Whoever is ready goes through. If neither is, the dice decide, off the record."""
        stage, matches = screens.stage(update.state), update.state.open_matches
        for number, match in matches.items():
            if present := update.snapshot.ready.intersection(match.entrants):
                update.play(Walkover(number, present.pop()))
            else:
                await update.fight_bout(number, match, on_record=False)
        update.fight.backlog += screens.time_report(update.fight, stage, matches.values())

    async def play_on(self, update: TournamentUpdate) -> None:
        snapshot, row = update.snapshot, update.row
        if (champion := update.state.champion) is not None:
            update.close()
            user, title = snapshot.users[champion], snapshot.title
            update.writes.append(
                partial(results.add_title, guild=row.guild_id, user=user, title=title)
            )
        elif snapshot.stamp() != update.stamp_before:
            snapshot.ready.clear()
            update.fight.set_deadline(update.now + snapshot.window)
        if update.writes:
            entrants = {user: snapshot.names.get(user, "") for user in snapshot.users}
            update.writes.append(partial(names.remember, guild=row.guild_id, names=entrants))

    def waiting_line(self, fight: Fight[TournamentSnapshot]) -> str:
        if fight.snapshot.state.rounds:
            return wording.WAITING_FOR_READY
        return wording.WAITING_FOR_BEGIN.format(organiser=mention(fight.row.owner_id))

    def board(self, fight: Fight[TournamentSnapshot]) -> Screen:
        if fight.ended:
            return screens.closing_screen(fight)
        begun = fight.snapshot.state.rounds
        return screens.round_screen(fight) if begun else screens.signup_screen(fight)


tournaments = TournamentRunner(TournamentSnapshot, TournamentUpdate)
