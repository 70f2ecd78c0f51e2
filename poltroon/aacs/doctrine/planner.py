"""The doctrine's choices for each figure: whom to attack, and how."""

from poltroon.aacs.doctrine.estimates import best_attack
from poltroon.aacs.doctrine.outlook import mean_soak, stamina_left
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
        rules = state.rules.encounter
        self.needed = rules.to_hit - rules.poltroon_bonus * (foe.stance == "poltroon")
        self.soak = mean_soak(self.ours)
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
        to_hit = self.state.rules.encounter.to_hit
        next_band = max(CLOSE, self.band - 1)

        def worth_felling(foe: Figure) -> float:
            now = best_attack(foe.stats, self.band, self.soak, to_hit)[0]
            soon = best_attack(foe.stats, next_band, self.soak, to_hit)[0]
            return (1 + now + soon / 2) / (stamina_left(foe) + 2 * foe.stats.soak + 3)

        return sorted(self.theirs, key=worth_felling, reverse=True)

    def _assign(self, foes: list[Figure]) -> list[Act]:
        # Last round's roles are public; blows at the protected mostly fall on their guards.
        in_reach = [foe for foe in foes if foe.role != "protected"] or foes
        ganging = self.doctrine.targets == "weakest"
        orders: dict[Figure, Act] = {}
        turn, expected = 0, 0.0
        for figure in sorted(self.ours, key=lambda figure: -figure.stats.dex):
            foe = in_reach[turn % len(in_reach)]
            damage, weapon = best_attack(figure.stats, self.band, foe.stats.soak, self.needed)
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
            order.action, order.target, order.weapon = (
                "heal",
                patient.name,
                figure.stats.remedies[0],
            )
            order.shelter = True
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
        stats, soak, best = figure.stats, foe.stats.soak, plain
        for shift in (-1, 1):
            damage, weapon = best_attack(stats, self.band + shift, soak, self.needed)
            if weapon and damage > best:
                damage *= manoeuvre_chance(self.state, figure, "infiltrate")
                if damage > best:
                    best = damage
                    order.action, order.shift, order.weapon = "infiltrate", shift, weapon.name
        bonus = self.state.rules.encounter.flank_bonus
        flanked, weapon = best_attack(stats, self.band, soak, self.needed - bonus)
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
