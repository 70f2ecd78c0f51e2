"""Step 8: who strikes whom with what, in which order."""

from dataclasses import dataclass

from poltroon.aacs import events as e
from poltroon.aacs import wounds
from poltroon.aacs.attack_model import aim, circumstances, soaked
from poltroon.aacs.events import Event, Roll, Style
from poltroon.aacs.orders import Act
from poltroon.aacs.state import Encounter, Figure
from poltroon.aacs.stats import WeaponStats
from poltroon.dice import Dice
from poltroon.errors import Reason
from poltroon.rulebook import within_ranges

_GROUP: dict[Style, int] = {"infiltrate": 1, "shoot": 2, "charge": 3, "flank": 4, "strike": 4}


def resolve_attacks(
    state: Encounter, actors: list[tuple[Figure, Act]], dice: Dice, events: list[Event]
) -> None:
    _Fray(state, dice, events).resolve(actors)


def choose_weapon(
    figure: Figure, ordered: str | None, band: int, protected: bool
) -> WeaponStats | None:
    weapon = figure.stats.weapons.get(ordered) if ordered else None
    if weapon and band in weapon.scores:
        return weapon
    return (protected and figure.stats.best_spell.get(band)) or figure.stats.best.get(band)


@dataclass(slots=True)
class _Turn:
    figure: Figure
    order: Act
    style: Style
    weapon: WeaponStats | None  # None to heal


class _Fray:
    def __init__(self, state: Encounter, dice: Dice, events: list[Event]) -> None:
        self.state, self.dice, self.events = state, dice, events
        self.standing = [side.standing for side in state.sides]
        self.guards = [{f for f in line if f.role == "guard"} for line in self.standing]
        self.free_guards = [set(guards) for guards in self.guards]
        self.attacked: set[Figure] = set()

    def resolve(self, actors: list[tuple[Figure, Act]]) -> None:
        turns = [turn for figure, order in actors if (turn := self._prepare(figure, order))]
        # The sort is stable, and actors come moving side first, each in line order.
        turns.sort(key=lambda turn: (_GROUP[turn.style], -turn.figure.stats.dex))
        waiting = [turn for turn in turns if not self._take(turn)]
        for turn in waiting:
            if not self._take(turn):
                self.events.append(e.Idled(turn.figure.name, "protected"))
        for side, line in enumerate(self.standing):
            if not line:
                self.events.append(self.state.end("defeat", 1 - side))

    def _is_protected(self, figure: Figure) -> bool:
        return figure.role == "protected" and bool(self.guards[figure.side])

    def _range(self, figure: Figure, target: Figure) -> int:
        return within_ranges(self.state.range + figure.shift + target.shift)

    def _prepare(self, figure: Figure, order: Act) -> _Turn | None:
        """Fix the weapon, and with it the figure's place in the sequence."""
        if order.action == "heal":
            is_spell = self.state.rules.remedies[order.weapon or ""].kind == "spell"
            return _Turn(figure, order, "shoot" if is_spell else "strike", None)
        figure.target = order.target
        weapon = self._weapon(figure, order)
        if weapon is None:
            self.events.append(e.Idled(figure.name, "out_of_reach"))
            return None
        if order.weapon and order.weapon != weapon.name:
            self.events.append(e.Overruled(figure.name, "out_of_reach", order.weapon))
        return _Turn(figure, order, self._style(figure, weapon), weapon)

    def _weapon(self, figure: Figure, order: Act) -> WeaponStats | None:
        ordered = self.state.standing_foe(figure, order.target)
        protected = self._is_protected(figure)
        if ordered and (
            weapon := choose_weapon(figure, order.weapon, self._range(figure, ordered), protected)
        ):
            return weapon
        for foe in self.standing[1 - figure.side]:
            if (band := self._range(figure, foe)) in figure.stats.best:
                return choose_weapon(figure, order.weapon, band, protected)
        return None

    def _style(self, figure: Figure, weapon: WeaponStats) -> Style:
        if figure.role == "infiltrator":
            return "infiltrate"
        if weapon.entry.kind != "melee":
            return "shoot"
        if figure.role == "flanker":
            return "flank"
        return "charge" if self.state.sides[figure.side].stance == "charge" else "strike"

    def _take(self, turn: _Turn) -> bool:
        """Play a turn. False if it came too early, and the figure must wait."""
        figure, weapon = turn.figure, turn.weapon
        if figure.status != "standing":
            self.events.append(e.Idled(figure.name, "fell"))
        elif not self.standing[1 - figure.side]:
            self.events.append(e.Idled(figure.name, "too_late"))
        elif weapon is None:
            self._heal(figure, turn.order)
        elif self._must_wait(figure, weapon):
            return False
        elif target := self._target(figure, weapon, turn.order):
            self._strike(figure, weapon, target, turn.style)
        else:
            foes = self.standing[1 - figure.side]
            reached = any(self._range(figure, foe) in weapon.scores for foe in foes)
            self.events.append(e.Idled(figure.name, "shielded" if reached else "out_of_reach"))
        return True

    def _must_wait(self, figure: Figure, weapon: WeaponStats) -> bool:
        if figure.role != "protected" or not self.free_guards[figure.side]:
            return False
        kind = weapon.entry.kind
        return kind == "melee" or (
            kind == "missile" and not self.state.rules.encounter.protected_may_shoot
        )

    def _obstacle(self, figure: Figure, weapon: WeaponStats, target: Figure) -> Reason | None:
        if self._range(figure, target) not in weapon.scores:
            return "out_of_reach"
        shielded = target.role == "protected" and self.free_guards[target.side]
        return "shielded" if shielded and not _passes_guards(figure, weapon) else None

    def _target(self, figure: Figure, weapon: WeaponStats, order: Act) -> Figure | None:
        if order.target:
            ordered = self.state.standing_foe(figure, order.target)
            obstacle = self._obstacle(figure, weapon, ordered) if ordered else "not_standing"
            if obstacle is None:
                return ordered
            self.events.append(e.Overruled(figure.name, obstacle, order.target))
        foes = self.standing[1 - figure.side]
        for foe in foes:
            if foe not in self.attacked and not self._obstacle(figure, weapon, foe):
                return foe
        return next((foe for foe in foes if not self._obstacle(figure, weapon, foe)), None)

    def _strike(self, figure: Figure, weapon: WeaponStats, target: Figure, style: Style) -> None:
        state, band = self.state, self._range(figure, target)
        protected = self._is_protected(target)
        flanking = figure.role == "flanker" and figure not in self.attacked and not protected
        modifiers = aim(weapon, band, target.sheet.armour)
        roll, score = Roll.throw(
            self.dice, modifiers + circumstances(state, figure, target, flanking)
        )
        needed = state.rules.encounter.to_hit
        exposed = protected and not _passes_guards(figure, weapon)
        damage = self._damage(figure, weapon, target) if score >= needed else None
        who = figure.name, target.name, weapon.name
        self.events.append(e.Attacked(*who, band, style, roll, needed, exposed, damage))
        self.attacked.add(target)
        self.free_guards[target.side].discard(target)
        tally = figure.tally
        tally.attacks += 1
        tally.rolls += 1
        tally.pips += roll.dice[0] + roll.dice[1]
        if weapon.entry.uses:
            figure.spend(state.rules, weapon.name)

    def _damage(self, figure: Figure, weapon: WeaponStats, target: Figure) -> e.Damage:
        formula = weapon.entry.damage
        rolled = formula.roll(self.dice)
        soak = soaked(weapon, target.stats.defence)
        dealt = max(0, sum(rolled) + formula.bonus - soak)
        first_blood = wounds.take_blow(self.state.rules, target, rolled, dealt, self.dice)
        figure.tally.hits += 1
        figure.tally.dealt += dealt
        if target.status != "standing":
            figure.tally.felled += 1
            self.standing[target.side].remove(target)
            self.guards[target.side].discard(target)
        return e.Damage(rolled, formula.bonus, target.status, soak, dealt, first_blood)

    def _heal(self, healer: Figure, order: Act) -> None:
        rules, remedy = self.state.rules, order.weapon or ""
        patient = self.state.figure(order.target or healer.name)
        if patient.status == "dead":
            self.events.append(e.Overruled(healer.name, "beyond_healing", patient.name))
            return
        formula, was_down = rules.remedies[remedy].heals, patient.down
        rolled = formula.roll(self.dice)
        amount = -wounds.adjust(rules, patient, -max(0, sum(rolled) + formula.bonus))
        healer.spend(rules, remedy)
        healer.tally.healed += amount
        revived = was_down and not patient.down
        if revived:
            # It gets up behind the guards, and takes its place in the line next round.
            patient.role, patient.shift = "protected", 0
            self.standing[patient.side] = self.state.sides[patient.side].standing
        self.events.append(
            e.Healed(healer.name, patient.name, remedy, rolled, formula.bonus, revived, amount)
        )


def _passes_guards(figure: Figure, weapon: WeaponStats) -> bool:
    return weapon.entry.kind == "spell" or figure.role == "infiltrator"
