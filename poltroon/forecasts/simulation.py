"""Playing a fight many times. Each fight has its own seed, so any split gives the same sums."""

import math
from collections import Counter, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from poltroon.aacs.doctrine.autoplay import autoplay
from poltroon.aacs.engine import apply
from poltroon.aacs.scenario import SideScript
from poltroon.aacs.size import is_too_large
from poltroon.aacs.state import Encounter
from poltroon.dice import RandomDice
from poltroon.forecasts.budget import UNLIMITED, Budget
from poltroon.rulebook.book import Rulebook
from poltroon.sides import PARTY, Side

_Z_95 = 1.96
_rulebooks: deque[Rulebook] = deque(maxlen=4)


@dataclass(slots=True)
class Forecast:
    winners: Counter[Side | None] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    falls: Counter[str] = field(default_factory=Counter)
    early_falls: int = 0  # fights in whose first round one of the first side fell
    too_large: int = 0  # fights that were stopped as a draw for their size

    def __add__(self, other: "Forecast") -> "Forecast":
        return Forecast(
            self.winners + other.winners,
            self.lengths + other.lengths,
            self.falls + other.falls,
            self.early_falls + other.early_falls,
            self.too_large + other.too_large,
        )

    @property
    def fights(self) -> int:
        return self.winners.total()

    def chance(self, winner: Side | None) -> float:
        return self.winners[winner] / self.fights

    def margin(self, winner: Side | None) -> float:
        """The distance to the far end of Wilson's 95% interval, which holds near 0 and 1 too."""
        p = self.chance(winner)
        n = self.fights
        spread = _Z_95**2 / n
        half_width = _Z_95 * math.sqrt(p * (1 - p) / n + spread / (4 * n))
        return (abs(0.5 - p) * spread + half_width) / (1 + spread)

    def risk(self, figure: str) -> float:
        return self.falls[figure] / self.fights

    def length(self, share: float) -> int:
        """The round by which this share of the fights had ended."""
        return sorted(self.lengths.elements())[min(int(share * self.fights), self.fights - 1)]


def simulate(
    start: Encounter,
    seed: str,
    fights: Iterable[int],
    script: Sequence[tuple[SideScript, SideScript]] = (),
    naive: bool = False,
    budget: Budget = UNLIMITED,
) -> Forecast:
    """Play the numbered fights from `start`, which is left as it was.

    If the budget runs out, it stops after the fight in hand, so it always plays at least one.
    """
    forecast = Forecast()
    start = start.copy().bind(_familiar(start.rules))
    if start.duel and start.duel.stances:
        start.duel.stances = [None, None]  # or the result would give a secret pick away
    deadline = budget.start()
    for number in fights:
        state = start.copy()
        dice = RandomDice(f"{seed}:{number}")
        if _play_out(state, dice, script, naive):
            forecast.early_falls += 1
        forecast.winners[state.winner] += 1
        forecast.lengths[state.round] += 1
        forecast.falls.update([name for name, figure in state.named.items() if figure.down])
        if state.ending == "too_large":
            forecast.too_large += 1
        if deadline.has_passed:
            break
    return forecast


def _play_out(
    state: Encounter,
    dice: RandomDice,
    script: Sequence[tuple[SideScript, SideScript]],
    naive: bool,
) -> bool:
    """Play to the end. Returns whether one of the first side fell in the first round."""

    def must_stop() -> bool:
        return is_too_large(state, dice.drawn)

    for given in autoplay(state, script, state.round + 1, naive, must_stop):
        apply(state, given, dice)
    fell_early = any(figure.down for figure in state.sides[PARTY].figures)
    for given in autoplay(state, script, None, naive, must_stop):
        apply(state, given, dice)
    return fell_early


def _familiar(rules: Rulebook) -> Rulebook:
    """An equal rulebook seen before, since tables are cached by identity and workers get copies."""
    if rules not in _rulebooks:
        _rulebooks.append(rules)
    return _rulebooks[_rulebooks.index(rules)]


def batches(fights: int, size: int) -> list[range]:
    return [range(first, min(first + size, fights)) for first in range(0, fights, size)]
