"""From a damage roll to wounds and conditions, for a hit and for step 9 alike."""

from dataclasses import dataclass, field

from poltroon.aacs import events as e
from poltroon.aacs import wounds
from poltroon.aacs.events import Event
from poltroon.aacs.round.attack_model import ward
from poltroon.aacs.state import Encounter, Figure
from poltroon.dice import Dice, Formula


@dataclass(slots=True)
class Harm:
    """One round's."""

    state: Encounter
    dice: Dice
    events: list[Event]
    taken: set[tuple[Figure, str]] = field(default_factory=set)  # by element

    def deal(self, figure: Figure, formula: Formula, soak: int, element: str) -> e.Damage:
        state, traits, rolled = self.state, figure.stats.traits, formula.roll(self.dice)
        amount, warded = max(0, sum(rolled) + formula.bonus - soak), None
        if traits.names:
            warded = ward(traits, element)
            amount = 0 if warded == "immune" else amount // 2 if warded else amount
        if amount:
            self.taken.add((figure, element))
        first_blood = wounds.take_blow(state.rules, figure, rolled, amount, self.dice)
        damage = e.Damage(rolled, formula.bonus, figure.status, soak, amount, first_blood, warded)
        if figure.status != "standing":
            if figure.grit_round == state.round or (traits.grit and figure.grit_round is None):
                wounds.hold_on(state.rules, figure)
                figure.grit_round, damage.status, damage.grit = state.round, figure.status, True
            else:
                wounds.fall(figure)
        return damage

    def wake(self, figure: Figure) -> None:
        """After harm."""
        for name in sorted(figure.conditions):
            if self.state.rules.effects[name].wakes:
                figure.lose(name)
                self.events.append(e.Recovered(figure.name, name, "woke"))

    def afflict(self, figure: Figure, effect: str, how: e.Cause) -> None:
        if not figure.can_gain(effect):
            self.events.append(e.Unaffected(figure.name, effect))
            return
        figure.gain(effect)
        if self.state.rules.effects[effect].presence:
            figure.has_loomed = True  # its first round has begun
        self.events.append(e.Affected(figure.name, effect, how))

    def restore(self, figure: Figure, amount: int, source: str) -> None:
        was_down = figure.down
        if healed := -wounds.adjust(self.state.rules, figure, -amount):
            self.events.append(e.Regained(figure.name, source, was_down > figure.down, healed))
