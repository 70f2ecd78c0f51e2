"""A character or a monster, as a group keeps it between fights."""

from dataclasses import dataclass

from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.aacs.sheet import UPP_DIGITS, Sheet


@dataclass(frozen=True, slots=True)
class Profile:
    sheet: Sheet
    duel: str = ""  # duelling strength, hero and traits, as typed: `str=7 hero`
    wounds: int = 0
    temper: Temper | None = None
    doctrine: DoctrineName | None = None
    threat: float | None = None  # how many soldiers it is a match for
    about: str = ""

    @property
    def name(self) -> str:
        return self.sheet.name

    @property
    def life(self) -> int:
        """The wounds that kill it."""
        return sum(map(UPP_DIGITS.index, self.sheet.upp[:3]))

    @property
    def is_dead(self) -> bool:
        return self.wounds >= self.life
