"""An encounter as it stands."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema
from pydantic_core import core_schema

from poltroon.aacs.events import DOWN, Ended, Ending, Status
from poltroon.aacs.orders import Act, Direction, DoctrineName, Stance, Temper
from poltroon.aacs.sheet import Sheet
from poltroon.aacs.stats import CombatStats, Modifiers, stats_for
from poltroon.errors import IllegalOrder
from poltroon.rulebook import Rulebook, default_rulebook

MAX_FIGURES = 30

# `declare` is the non-moving side's turn in step 4, and `reply` the moving side's.
Phase = Literal["muster", "start", "move", "declare", "reply", "flight", "orders", "over"]
Role = Literal["guard", "protected", "flanker", "infiltrator", "evader"]


def _anything(*_: Any) -> core_schema.CoreSchema:
    return core_schema.any_schema()


# Marks what a snapshot leaves out, and `Encounter.bind` restores.
_UNCHECKED, _UNSAVED = GetPydanticSchema(_anything), Field(exclude=True)


@dataclass(frozen=True, slots=True)
class Boon:
    name: str
    value: int
    rounds: int


@dataclass(slots=True)
class Tally:
    attacks: int = 0
    hits: int = 0
    dealt: int = 0
    felled: int = 0
    healed: int = 0
    rolls: int = 0
    pips: int = 0  # the sum of the figure's 2d6 rolls, before modifiers


@dataclass(slots=True, eq=False)
class Figure:
    sheet: Sheet
    side: int
    wounds: int = 0
    status: Status = "standing"
    lost: tuple[int, ...] = (0, 0, 0)  # from STR, DEX and END, under classic wounds
    spent: dict[str, int] = field(default_factory=dict)
    boons: tuple[Boon, ...] = ()
    tally: Tally = field(default_factory=Tally)
    # Orders that carry over.
    protection: bool | None = None
    target: str | None = None
    carrying: str | None = None
    carried_off: bool = False
    # This round.
    order: Act | None = None
    slipping_away: bool = False
    speech: str | None = None
    ruling: str | None = None
    role: Role = "guard"
    shift: int = 0

    name: Annotated[str, _UNSAVED] = field(init=False, default="")
    stats: Annotated[CombatStats, _UNCHECKED, _UNSAVED] = field(
        init=False, repr=False, default=None
    )  # type: ignore[assignment]

    @property
    def down(self) -> bool:
        return self.status in DOWN

    @property
    def granted(self) -> Modifiers:
        return tuple((boon.name, boon.value) for boon in self.boons)

    def equip(self, rules: Rulebook) -> None:
        self.name = self.sheet.name
        self.stats = stats_for(rules, self.sheet, self.spent)

    def spend(self, rules: Rulebook, item: str) -> None:
        self.spent[item] = self.spent.get(item, 0) + 1
        self.equip(rules)


@dataclass(slots=True)
class Side:
    name: str
    figures: list[Figure] = field(default_factory=list)
    temper: Temper = "steady"
    doctrine: DoctrineName = "tactician"
    # Filed orders, secret until they are used.
    will_move: Direction | None = None
    will_declare: Stance | None = None
    will_flee: bool | None = None
    # Known to all. The stance stays until the next round's initiative, which it modifies.
    stance: Stance | None = None
    broken: bool = False

    @property
    def standing(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.status == "standing"]

    @property
    def leader(self) -> Figure | None:
        for figure in self.figures:
            if figure.status == "standing":
                return figure
        return None


@dataclass(slots=True)
class Encounter:
    sides: tuple[Side, Side]
    terrain: str = "field"
    range: int = 0  # 0 until it is set or rolled
    surprised: int | None = None  # the side that is caught out in round 1
    round: int = 0
    phase: Phase = "muster"
    moving: int = 0
    range_before: int = 0  # at the start of the round
    ending: Ending | None = None
    winner: int | None = None

    rules: Annotated[Rulebook, _UNCHECKED, _UNSAVED] = field(
        default_factory=default_rulebook, repr=False
    )
    named: Annotated[dict[str, Figure], _UNCHECKED, _UNSAVED] = field(
        default_factory=dict, repr=False
    )

    def bind(self, rules: Rulebook) -> "Encounter":
        """Attach the rulebook to a loaded snapshot."""
        self.rules = rules
        for figure in self.figures():
            figure.equip(rules)
        self.named = {figure.name: figure for figure in self.figures()}
        return self

    def copy(self) -> "Encounter":
        first, second = (
            replace(side, figures=[_copy(figure) for figure in side.figures]) for side in self.sides
        )
        named = {figure.name: figure for figure in first.figures + second.figures}
        return replace(self, sides=(first, second), named=named)

    def figures(self) -> Iterator[Figure]:
        for side in self.sides:
            yield from side.figures

    def figure(self, name: str) -> Figure:
        if name not in self.named:
            raise IllegalOrder("no_such_figure", name)
        return self.named[name]

    def standing_foe(self, of: Figure, name: str | None) -> Figure | None:
        foe = self.named.get(name or "")
        return foe if foe and foe.status == "standing" and foe.side != of.side else None

    def is_surprised(self, side: int) -> bool:
        return self.round == 1 and self.surprised == side

    def end(self, how: Ending, winner: int | None = None) -> Ended:
        self.phase, self.ending, self.winner = "over", how, winner
        return Ended(how, winner)

    def result(self) -> dict[str, object]:
        return {
            "rounds": self.round,
            "range": self.range,
            "winner": None if self.winner is None else self.sides[self.winner].name,
            "ended": self.ending,
            "figures": {f.name: {"wounds": f.wounds, "status": f.status} for f in self.figures()},
        }


def _arguments(kind: Any) -> Callable[[Any], tuple[Any, ...]]:
    return attrgetter(*(item.name for item in fields(kind) if item.init))


# A forecast copies every figure for every fight, and `replace` is several times slower than this.
_FIGURE_ARGUMENTS, _TALLY_ARGUMENTS = _arguments(Figure), _arguments(Tally)


def _copy(figure: Figure) -> Figure:
    twin = Figure(*_FIGURE_ARGUMENTS(figure))
    twin.spent, twin.tally = dict(figure.spent), Tally(*_TALLY_ARGUMENTS(figure.tally))
    twin.name, twin.stats = figure.name, figure.stats
    return twin
