"""The doctrine's choices for a whole side: where to move, and what to declare."""

from poltroon.aacs.doctrine.estimates import BANDS, Line, firepower
from poltroon.aacs.doctrine.styles import DOCTRINES
from poltroon.aacs.orders import SHIFT_OF_DIRECTION, Direction, Stance
from poltroon.aacs.rounds import range_after
from poltroon.aacs.state import Encounter, Figure
from poltroon.rulebook import VERY_LONG, within_ranges

FIRST_STRIKE = 0.7  # what striking first is worth, as a share of the blows' damage
PULL = 0.05  # what a step towards the best range is worth, as a share of a round's damage


def line_of(figures: list[Figure]) -> Line:
    return tuple([figure.stats for figure in figures])


def stamina_left(figure: Figure) -> int:
    return max(1, figure.stats.stamina - figure.wounds)


class Outlook:
    """One side's view of the six ranges."""

    def __init__(self, state: Encounter, number: int) -> None:
        self._state = state
        self._side, self._foe = state.sides[number], state.sides[1 - number]
        self._doctrine = DOCTRINES[self._side.doctrine]
        ours, theirs = self._side.standing, self._foe.standing
        needed = state.rules.encounter.to_hit
        self._dealt, self._by_hand = firepower(line_of(ours), line_of(theirs), needed)
        self._taken, _ = firepower(line_of(theirs), line_of(ours), needed)
        # Damage matters in proportion to how little its victims have left.
        odds = sum(map(stamina_left, theirs)) / sum(map(stamina_left, ours))
        self._fear = self._doctrine.caution * min(odds, 1.0)
        worth = [
            dealt - self._fear * taken
            for dealt, taken in zip(self._dealt, self._taken, strict=True)
        ]
        # A range from which it cannot strike may be safe, but is no way to win.
        worst = min(worth)
        self._worth = [value if self._dealt[band] else worst for band, value in enumerate(worth)]
        useful = [band for band in BANDS if self._dealt[band]] or list(BANDS)
        self._best = max(useful, key=worth.__getitem__)
        self._pull = PULL * max(self._dealt) + 0.01
        outmatched = max(self._dealt) < self._doctrine.runs_below * odds * max(self._taken)
        hurt = outmatched and any(figure.wounds for figure in self._side.figures)
        self.running = hurt and self._side.temper == "steady"

    def move(self) -> tuple[Direction, Stance]:
        """The best move, and the stance to follow it if the foe stands."""
        band = self._state.range
        if self.running:
            return "open", "poltroon"
        # Opening the range from very long is an escape.
        directions: tuple[Direction, ...] = (
            ("hold", "close") if band == VERY_LONG else ("hold", "close", "open")
        )
        plans = [
            (direction, *self._best_stance(within_ranges(band + SHIFT_OF_DIRECTION[direction])))
            for direction in directions
        ]
        direction, stance, _ = max(plans, key=lambda plan: plan[2])
        return direction, stance

    def stance(self) -> Stance:
        return "poltroon" if self.running else self._best_stance(self._state.range)[0]

    def _best_stance(self, band: int) -> tuple[Stance, float]:
        heard = self._foe.stance or "stand"
        standing = self._value(range_after(band, "stand", heard))
        if not self._doctrine.charges:
            return "stand", standing
        closer = range_after(band, "charge", heard)
        charging = self._value(closer) + FIRST_STRIKE * self._by_hand[closer]
        return ("charge", charging) if charging > standing else ("stand", standing)

    def _value(self, band: int) -> float:
        return self._worth[band] - self._pull * abs(band - self._best)
