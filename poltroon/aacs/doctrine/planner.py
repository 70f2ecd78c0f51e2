"""The doctrine's choices for each figure: whom to attack, and how."""

from poltroon.aacs.attack_model import to_hit
from poltroon.aacs.doctrine.estimates import best_attack, line_defence
from poltroon.aacs.doctrine.outlook import line_of, stamina_left
from poltroon.aacs.doctrine.styles import DOCTRINES
from poltroon.aacs.manoeuvres import default_order, manoeuvre_chance
from poltroon.aacs.orders import Act
from poltroon.aacs.questions import forbids, patients
from poltroon.aacs.state import Encounter, Figure
from poltroon.rulebook import CLOSE

OVERKILL = 2.5  # attackers pile on until they expect this many times a foe's health
UNSPOILED = 0.5  # how often a flanker is not attacked before it strikes
LOST_CHARGE = 0.2  # of its blow, which a charger gives up by flanking and so striking late
HEAL_BELOW = 0.35  # of a friend's health


def plan(state: Encounter, number: int) -> list[Act]:
    """An order for every standing figure of a side."""
    return _Planner(state, number).orders()


class _Planner:
    def __init__(self, state: Encounter, number: int) -> None:
        self.state, self.band = state, state.range
        side, foe = state.sides[number], state.sides[1 - number]
        self.doctrine = DOCTRINES[side.doctrine]
        self.ours, self.theirs = side.standing, foe.standing
        self.defence = line_defence(line_of(self.ours))
        self.may_attack = side.stance != "poltroon" and not state.is_surprised(number)
        self.charging = side.stance == "charge"
        self.tended: set[Figure] = set()

    def orders(self) -> list[Act]:
        if self.doctrine.targets == "in_line":
            orders = [Act(figure.name) for figure in self.ours]
        else:
            orders = self._assign(self._rank_foes())
        for i, figure in enumerate(self.ours):
            if figure.carrying:
                orders[i] = default_order(self.state, figure)
        return orders

    def _rank_foes(self) -> list[Figure]:
        if self.doctrine.targets == "hardiest":
            return sorted(self.theirs, key=stamina_left, reverse=True)
        needed = self.state.rules.encounter.to_hit
        next_band = max(CLOSE, self.band - 1)

        def worth_felling(foe: Figure) -> float:
            now = best_attack(foe.stats, self.band, self.defence, needed)[0]
            soon = best_attack(foe.stats, next_band, self.defence, needed)[0]
            return (1 + now + soon / 2) / (stamina_left(foe) + 2 * foe.stats.defence.soak + 3)

        return sorted(self.theirs, key=worth_felling, reverse=True)

    def _assign(self, foes: list[Figure]) -> list[Act]:
        # Last round's roles are public; blows at the protected mostly fall on their guards.
        in_reach = [foe for foe in foes if foe.role != "protected"] or foes
        ganging = self.doctrine.targets == "weakest"
        orders: dict[Figure, Act] = {}
        turn, expected = 0, 0.0
        for figure in sorted(self.ours, key=lambda figure: -figure.stats.dex):
            foe = in_reach[turn % len(in_reach)]
            damage, weapon = best_attack(
                figure.stats, self.band, foe.stats.defence, to_hit(self.state, figure, foe)
            )
            orders[figure] = order = Act(
                figure.name, "attack", foe.name, weapon.name if weapon else None
            )
            if self.doctrine.cunning:
                is_spell = weapon is not None and weapon.entry.kind == "spell"
                damage = self._refine(figure, order, foe, damage, is_spell)
            expected += damage
            if not ganging or expected >= OVERKILL * stamina_left(foe):
                turn, expected = turn + 1, 0.0
        return [orders[figure] for figure in self.ours]

    def _refine(
        self, figure: Figure, order: Act, foe: Figure, plain: float, is_spell: bool
    ) -> float:
        """Turn a plain attack into something better. Returns the damage then expected."""
        if not self.may_attack:
            order.shelter = stamina_left(figure) * 2 < figure.stats.stamina
            return 0.0
        if figure.stats.remedies and (patient := self._patient(figure)):
            order.action, order.shelter = "heal", True
            order.target, order.weapon = patient.name, figure.stats.remedies[0]
            return 0.0
        if figure.protection:  # whoever ordered that wants it kept in the line
            return plain
        if is_spell:
            order.shelter = len(self.ours) > 1
            return plain
        best = self._manoeuvre(figure, order, foe, plain)
        if not best and not forbids(self.state, figure.side, "evade"):
            order.action = "evade"
        order.shelter = not plain
        return best

    def _manoeuvre(self, figure: Figure, order: Act, foe: Figure, plain: float) -> float:
        stats, defence, best = figure.stats, foe.stats.defence, plain
        needed = to_hit(self.state, figure, foe)
        for shift in (-1, 1):
            damage, weapon = best_attack(stats, self.band + shift, defence, needed)
            if weapon and damage > best:
                damage *= manoeuvre_chance(self.state, figure, "infiltrate")
                if damage > best:
                    best = damage
                    order.action, order.shift, order.weapon = "infiltrate", shift, weapon.name
        needed = to_hit(self.state, figure, foe, flanking=True)
        flanked, weapon = best_attack(stats, self.band, defence, needed)
        hoped = plain + (flanked - plain) * UNSPOILED
        if weapon and weapon.entry.kind == "melee" and self.charging:
            hoped /= 1 + LOST_CHARGE
        if (
            weapon
            and hoped > best
            and (damage := hoped * manoeuvre_chance(self.state, figure, "flank")) > best
        ):
            best = damage
            order.action, order.shift, order.weapon = "flank", None, weapon.name
        return best

    def _patient(self, healer: Figure) -> Figure | None:
        for friend in sorted(patients(self.state, healer), key=stamina_left):
            if (
                friend not in self.tended
                and stamina_left(friend) <= HEAL_BELOW * friend.stats.stamina
            ):
                self.tended.add(friend)
                return friend
        return None
