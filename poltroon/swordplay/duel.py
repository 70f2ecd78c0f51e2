"""A duel, round by round. Each fighter is known by its side."""

from dataclasses import dataclass, field
from typing import Literal, Self

from poltroon.dice import Dice
from poltroon.errors import BadInput, IllegalOrder
from poltroon.rulebook.book import Rulebook, default_rulebook
from poltroon.sides import SIDES, Side
from poltroon.step import Step
from poltroon.swordplay.fighter import Fighter, told_apart
from poltroon.swordplay.matchup import Matchup, Result, matchups
from poltroon.swordplay.stances import Cut, DuelStance, cut, extra_damage, throw

MAX_HP_WITH_STANCES = 40  # so that the best mix is found in a second or two


def fit_for_stances(*fighters: Fighter) -> bool:
    return all(fighter.hp <= MAX_HP_WITH_STANCES for fighter in fighters)


def require_fit_for_stances(*fighters: Fighter) -> None:
    if not fit_for_stances(*fighters):
        raise BadInput(
            f"With stances, a fighter has at most {MAX_HP_WITH_STANCES} hit points. Give fewer,"
            " or fight a plain duel."
        )


@dataclass(slots=True)
class Choose:
    """The hero's answer when both hit."""

    parry: bool
    type: Literal["choose"] = "choose"


@dataclass(slots=True)
class Yield:
    fighter: Side
    type: Literal["yield"] = "yield"


@dataclass(slots=True)
class Pick:
    """Pick a stance, in place of any earlier one. A stance of None takes the pick back."""

    fighter: Side
    stance: DuelStance | None = None
    type: Literal["pick"] = "pick"


DuelInput = Step | Choose | Yield | Pick


@dataclass(slots=True)
class Swing:
    """One fighter's part in a round."""

    die: int | None = None  # None while sitting the round out
    result: Result | None = None
    turned: bool = False  # a hero's hit, taken as a parry
    damage_die: int | None = None
    damage: int = 0
    stuns: bool = False
    stance: DuelStance | None = None
    cut: Cut | None = None  # only with stances


@dataclass(slots=True)
class Exchange:
    round: int
    swings: tuple[Swing, Swing]
    hp: tuple[int, int]
    type: Literal["exchange"] = "exchange"

    @property
    def drew_blood(self) -> bool:
        return any(swing.damage for swing in self.swings)


@dataclass(slots=True)
class Duel:
    fighters: tuple[Fighter, Fighter]
    hp: list[int]
    hero_damage_bonus: bool = False
    round: int = 0
    sitting_out: list[int] = field(default_factory=lambda: [0, 0])
    clash: tuple[Swing, Swing] | None = None  # two hits, waiting for the hero's choice
    yielded: Side | None = None
    stances: list[DuelStance | None] | None = None  # secret until used; None in a plain duel

    @classmethod
    def opening(
        cls, fighters: tuple[Fighter, Fighter], hero_damage_bonus: bool, with_stances: bool = False
    ) -> Self:
        if with_stances:
            require_fit_for_stances(*fighters)
        hp = [fighter.hp for fighter in fighters]
        return cls(fighters, hp, hero_damage_bonus, stances=[None, None] if with_stances else None)

    @classmethod
    def between(
        cls,
        first: Fighter,
        second: Fighter,
        rules: Rulebook | None = None,
        with_stances: bool = False,
    ) -> Self:
        bonus = (rules or default_rulebook()).duel.hero_damage_bonus
        return cls.opening(told_apart(first, second), bonus, with_stances)

    def afresh(self, with_stances: bool) -> Self:
        """A new duel between the same fighters."""
        return self.opening(self.fighters, self.hero_damage_bonus, with_stances)

    @property
    def title(self) -> str:
        return " against ".join(fighter.name for fighter in self.fighters)

    @property
    def to_pick(self) -> list[Side]:
        """The fighters whose stances the next round waits for."""
        if self.over or self.stances is None:
            return []
        return [side for side in SIDES if self.stances[side] is None]

    @property
    def matchups(self) -> tuple[Matchup, Matchup]:
        return matchups(*self.fighters, self.hero_damage_bonus)

    @property
    def over(self) -> bool:
        return self.yielded is not None or 0 in self.hp

    @property
    def winner(self) -> Side | None:
        if self.yielded is not None:
            return self.yielded.other
        standing = [side for side in SIDES if self.hp[side]]
        return standing[0] if len(standing) == 1 else None

    @property
    def hero(self) -> Side | None:
        """The fighter who has a hero's benefits."""
        for side, matchup in zip(SIDES, self.matchups, strict=True):
            if matchup.heroic:
                return side
        return None

    def apply(self, given: DuelInput, dice: Dice) -> list[Exchange]:
        if self.over:
            raise IllegalOrder("over")
        match given:
            case Step():
                return self._roll(dice)
            case Choose():
                return self._choose(given.parry, dice)
            case Yield():
                self.yielded = given.fighter
                self.clash = None
                return []
            case Pick():
                if self.stances is None:
                    raise IllegalOrder("no_choice")
                self.stances[given.fighter] = given.stance
                return []

    def result(self) -> dict[str, object]:
        return {
            "rounds": self.round,
            "winner": None if self.winner is None else self.fighters[self.winner].name,
            "hp": {fighter.name: hp for fighter, hp in zip(self.fighters, self.hp, strict=True)},
        }

    def _roll(self, dice: Dice) -> list[Exchange]:
        if self.clash:
            raise IllegalOrder("choice_waiting")
        if self.to_pick:
            raise IllegalOrder("stance_waiting")
        self.round += 1
        swings = Swing(), Swing()
        for side, matchup in zip(SIDES, self.matchups, strict=True):
            if self.sitting_out[side]:
                self.sitting_out[side] -= 1
            else:
                die = dice.roll()
                swings[side].die = die
                swings[side].result = matchup.result(die)
        if self.stances:
            return [self._cross(swings, list(filter(None, self.stances)), dice)]
        if self.hero is not None and swings[0].result == swings[1].result == "hit":
            self.clash = swings
            return []
        return [self._settle(swings, dice)]

    def _cross(
        self, swings: tuple[Swing, Swing], stances: list[DuelStance], dice: Dice
    ) -> Exchange:
        throws = list(map(throw, self.matchups, stances, (swing.die for swing in swings)))
        for swing, own, foe in zip(swings, throws, reversed(throws), strict=True):
            swing.stance = own.stance
            swing.cut = cut(own, foe)
            swing.result = own.results[-1] if own.results else None
        exchange = self._settle(swings, dice)
        if exchange.drew_blood:
            self.stances = [None, None]
        return exchange

    def _choose(self, parry: bool, dice: Dice) -> list[Exchange]:
        if self.clash is None or self.hero is None:
            raise IllegalOrder("no_choice")
        swings = self.clash
        self.clash = None
        if parry:
            swings[self.hero].result = "parry"
            swings[self.hero].turned = True
        return [self._settle(swings, dice)]

    def _settle(self, swings: tuple[Swing, Swing], dice: Dice) -> Exchange:
        for side, matchup in zip(SIDES, self.matchups, strict=True):
            swing = swings[side]
            foe = side.other
            if swing.stance:
                lands = swing.cut is not None
            else:
                lands = swing.result == "hit" and swings[foe].result != "parry"
            if swing.result == "fumble":
                self.sitting_out[side] += 1
            elif lands:
                swing.damage_die = dice.roll(matchup.fighter.strength)
                swing.damage = matchup.damage(swing.damage_die, extra_damage(swing.cut))
                self.hp[foe] = max(0, self.hp[foe] - swing.damage)
                swing.stuns = matchup.stuns(self.hp[foe])
                if swing.stuns:
                    self.sitting_out[foe] += 1
        return Exchange(self.round, swings, (self.hp[0], self.hp[1]))
