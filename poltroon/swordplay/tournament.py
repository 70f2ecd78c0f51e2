"""A knockout of duels. Entrants are numbered in the order they signed up."""

from dataclasses import dataclass, field
from typing import Literal

from poltroon.dice import Dice
from poltroon.errors import IllegalOrder
from poltroon.step import Step
from poltroon.swordplay.duel import Choose, Duel, Exchange, Pick
from poltroon.swordplay.fighter import Fighter

MIN_ENTRANTS = 2
MAX_ENTRANTS = 64


@dataclass(slots=True)
class Draw:
    """Shuffle the entrants into a bracket."""

    type: Literal["draw"] = "draw"


@dataclass(slots=True)
class Open:
    """Start a match of the current round. A duel's inputs then play it."""

    match: int
    unattended: bool | None = None  # neither entrant came
    type: Literal["open"] = "open"


@dataclass(slots=True)
class PickFor:
    """Pick a stance in one match. With stances, every match of a round is open at once."""

    match: int
    pick: Pick
    type: Literal["pick_for"] = "pick_for"


@dataclass(slots=True)
class Engage:
    """Play a match whose stances are in, as far as the next blood."""

    match: int
    unattended: bool | None = None
    type: Literal["engage"] = "engage"


@dataclass(slots=True)
class Walkover:
    match: int
    winner: int
    type: Literal["walkover"] = "walkover"


TournamentInput = Draw | Open | PickFor | Engage | Walkover | Step | Choose


@dataclass(slots=True)
class Bout:
    """A duel starts, or with stances goes on. Its exchanges follow. A drawn one is fought again."""

    first: int
    second: int
    type: Literal["bout"] = "bout"


@dataclass(slots=True)
class Match:
    first: int
    second: int | None = None  # None is a bye
    winner: int | None = None
    walkover: bool = False
    unattended: bool | None = None  # the dice decided it, since neither came
    duel: Duel | None = None  # with stances, while it lasts

    @property
    def entrants(self) -> tuple[int, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


@dataclass(slots=True)
class Tournament:
    entrants: list[Fighter] = field(default_factory=list)
    hero_damage_bonus: bool = False
    rounds: list[list[Match]] = field(default_factory=list)
    playing: int | None = None
    duel: Duel | None = None
    stances: bool | None = None

    @property
    def title(self) -> str:
        return f"A tournament of {len(self.entrants)}"

    @property
    def champion(self) -> int | None:
        return self.rounds[-1][0].winner if self.rounds and len(self.rounds[-1]) == 1 else None

    @property
    def open_matches(self) -> dict[int, Match]:
        current = self.rounds[-1] if self.rounds else []
        return {i: match for i, match in enumerate(current) if match.winner is None}

    def duel_between(self, first: int, second: int) -> Duel:
        fighters = self.entrants[first], self.entrants[second]
        return Duel.opening(fighters, self.hero_damage_bonus, bool(self.stances))

    def standing_of(self, match: Match) -> Duel:
        """The duel of a match with stances, as it stands now."""
        return match.duel or self.duel_between(*match.entrants)

    def apply(self, given: TournamentInput, dice: Dice) -> list[Bout | Exchange]:
        match given:
            case Draw():
                self._draw(dice)
                return []
            case PickFor():
                match = self._match(given.match)
                match.duel = self.standing_of(match)
                return [*match.duel.apply(given.pick, dice)]
            case Engage():
                self._match(given.match).unattended = given.unattended
                return self._engage(given.match, dice)
            case Open():
                self._match(given.match).unattended = given.unattended
                return [self._open(given.match)]
            case Walkover():
                self._match(given.match).walkover = True
                self._decide(given.match, given.winner)
                return []
            case Step() | Choose():
                return self._fight(given, dice)

    def result(self) -> dict[str, object]:
        winner = None if self.champion is None else self.entrants[self.champion].name
        return {"rounds": len(self.rounds), "winner": winner}

    def _draw(self, dice: Dice) -> None:
        if self.rounds:
            raise IllegalOrder("already_begun")
        hat = list(range(len(self.entrants)))
        order = [hat.pop(dice.roll(len(hat)) - 1) for _ in self.entrants]
        matches = 1 << ((len(order) - 1).bit_length() - 1)
        byes = 2 * matches - len(order)
        # Spread the byes, so that they meet each other as seldom as they can.
        with_bye = {i * matches // byes for i in range(byes)}
        first_round = []
        for i in range(matches):
            first = order.pop()
            bye = Match(first, winner=first)
            first_round.append(bye if i in with_bye else Match(first, order.pop()))
        self.rounds.append(first_round)

    def _match(self, number: int) -> Match:
        if number not in self.open_matches:
            raise IllegalOrder("over")
        return self.open_matches[number]

    def _open(self, number: int) -> Bout:
        bout = Bout(*self._pair(number))
        self.playing = number
        self.duel = self.duel_between(bout.first, bout.second)
        return bout

    def _pair(self, number: int) -> tuple[int, int]:
        first, second = self._match(number).entrants
        return first, second

    def _fight(self, given: Step | Choose, dice: Dice) -> list[Bout | Exchange]:
        if self.duel is None or self.playing is None:
            raise IllegalOrder("not_begun")
        events: list[Bout | Exchange] = [*self.duel.apply(given, dice)]
        if self.duel.winner is not None:
            self._decide(self.playing, self._pair(self.playing)[self.duel.winner])
        elif self.duel.over:
            events.append(self._open(self.playing))
        return events

    def _engage(self, number: int, dice: Dice) -> list[Bout | Exchange]:
        match = self._match(number)
        pair = self._pair(number)
        duel = self.standing_of(match)
        events: list[Bout | Exchange] = [Bout(*pair), *duel.apply(Step(), dice)]
        while not (duel.over or duel.to_pick):
            events += duel.apply(Step(), dice)
        match.duel = None if duel.over else duel  # so a draw starts again
        if duel.winner is not None:
            self._decide(number, pair[duel.winner])
        return events

    def _decide(self, number: int, winner: int) -> None:
        if winner not in self._pair(number):
            raise IllegalOrder("no_such_figure", str(winner))
        self._match(number).winner = winner
        self.playing = self.duel = None
        winners = [match.winner for match in self.rounds[-1] if match.winner is not None]
        if len(winners) == len(self.rounds[-1]) > 1:
            pairs = zip(winners[::2], winners[1::2], strict=True)
            self.rounds.append([Match(first, second) for first, second in pairs])
