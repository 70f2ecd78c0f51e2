"""What the dice mean for one fighter against another. Play and the odds both read this."""

from dataclasses import dataclass
from typing import Literal

from poltroon.swordplay.fighter import Fighter

Result = Literal["hit", "parry", "nothing", "fumble", "trick"]

HIT = 6
PARRY = 5
FUMBLE = 1


@dataclass(frozen=True, slots=True)
class Matchup:
    fighter: Fighter
    foe: Fighter
    hero_damage_bonus: bool

    @property
    def heroic(self) -> bool:
        """Whether the fighter has a hero's benefits. Two heroes fight as equals."""
        return self.fighter.hero and not self.foe.hero

    @property
    def bonus(self) -> int:
        if self.heroic:
            return self.fighter.attack + 1
        return self.fighter.attack

    @property
    def damage_bonus(self) -> int:
        if self.heroic and self.hero_damage_bonus:
            return self.fighter.damage + 1
        return self.fighter.damage

    def result(self, die: int) -> Result:
        total = die + self.bonus
        if total >= HIT:
            return "hit"
        if total == PARRY:
            return "parry"
        return "fumble" if total == FUMBLE and not self.fighter.steady else "nothing"

    def damage(self, die: int, extra: int = 0) -> int:
        return max(1, die + extra + self.damage_bonus - self.foe.armour)

    def stuns(self, foe_hp: int) -> bool:
        """Whether a blow that leaves the foe at `foe_hp` stuns."""
        return foe_hp == 1 and not self.foe.tough


def matchups(first: Fighter, second: Fighter, hero_damage_bonus: bool) -> tuple[Matchup, Matchup]:
    return Matchup(first, second, hero_damage_bonus), Matchup(second, first, hero_damage_bonus)
