"""A leader's choices, each with its consequence, the suggested one first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self, get_args

from bot.ui.screen import Button, Control, Menu, Option, Row
from bot.ui.words import band, esc, listed, signed
from poltroon.aacs.orders import Direction, Stance

SHOWN = 4  # choices that get a button; the rest go in a menu


@dataclass(frozen=True, slots=True)
class Plan:
    """The side's orders that one tap gives. None leaves an order open."""

    direction: Direction | None = None
    stance: Stance | None = None
    flee: bool | None = None

    def __str__(self) -> str:
        flee = {None: "", True: "flee", False: "stay"}[self.flee]
        return f"{self.direction or ''}.{self.stance or ''}.{flee}"

    @classmethod
    def parse(cls, text: str) -> Self:
        direction, stance, flee = text.split(".")
        return cls(
            next((word for word in get_args(Direction) if word == direction), None),
            next((word for word in get_args(Stance) if word == stance), None),
            flee == "flee" if flee else None,
        )


@dataclass(frozen=True, slots=True)
class Choice:
    plan: Plan
    range: int | None  # where it leads if the foe stands; None if that is not known yet
    in_reach: tuple[int, int] = (0, 0)  # how many of each side could attack there
    escapes: bool = False


@dataclass(frozen=True, slots=True)
class Decision:
    side: int
    name: str
    choices: Sequence[Choice]
    poltroon_bonus: int
    heard: bool  # the foe's stance is known


_STANCE_EFFECTS: dict[Stance, str] = {
    "charge": "strike first",
    "stand": "",
    "poltroon": "no attacks",
}
_BLIND_SHIFTS: dict[Stance, str] = {"charge": "1 closer", "stand": "", "poltroon": "1 farther"}


def _label(choice: Choice) -> str:
    plan = choice.plan
    if choice.escapes:
        return "Open: escape now" if plan.direction else "Flee: escape now"
    if plan.flee:
        return "Poltroon, and flee at very long"
    if not (plan.direction or plan.stance):
        return "Stay and fight"
    words = " + ".join(filter(None, (plan.direction, plan.stance))).capitalize()
    if choice.range is None:
        shift = _BLIND_SHIFTS[plan.stance or "stand"]
        return f"{words}: {shift}" if shift else words
    effect = _STANCE_EFFECTS[plan.stance] if plan.stance else "then hear the foe"
    return f"{words} → {band(choice.range)}" + (f", {effect}" if effect else "")


def describe_plan(side: str, plan: Plan) -> str:
    told = [f"{plan.direction} the range"] if plan.direction else []
    told += ["turn poltroon" if plan.stance == "poltroon" else plan.stance] if plan.stance else []
    told += [] if plan.flee is None else ["flee at very long range" if plan.flee else "not flee"]
    return f"{esc(side)} will {listed(told)}."


def _reach(choice: Choice) -> str:
    return "" if choice.escapes else "In reach: {} of yours, {} of theirs".format(*choice.in_reach)


def decision_rows(decisions: Sequence[Decision], control: Control) -> list[Row]:
    rows: list[Row] = []
    for decision in decisions:
        whose = f"{decision.name} · " if len(decisions) > 1 else ""
        for_choice = partial(control.to, "lead", decision.side)
        best, *others = (
            Button(whose + _label(c), for_choice(c.plan)) for c in decision.choices[:SHOWN]
        )
        rows.append((replace(best, style="primary"), *others))
        if rest := decision.choices[SHOWN:]:
            options = tuple(Option(_label(c), str(c.plan), _reach(c)) for c in rest)
            rows.append(Menu(f"{whose}Other moves…", for_choice(), options))
    return rows


def legend(decisions: Sequence[Decision]) -> list[str]:
    if not decisions:
        return []
    lines = ["The first button is the bot's suggestion."]
    if not decisions[0].heard:
        lines.append("The foe has yet to declare, and may shift the range by one.")
    choices = decisions[0].choices
    reach = {c.range: c.in_reach for c in choices if c.range and not c.escapes}
    if len(reach) > 1:
        cells = (
            f"{band(number)} {ours}–{theirs}" for number, (ours, theirs) in sorted(reach.items())
        )
        lines.append(f"Who can attack, yours–theirs: {' · '.join(cells)}")
    if any(choice.plan.stance == "poltroon" for choice in choices):
        lines.append(f"Poltroons run, and are attacked at {signed(decisions[0].poltroon_bonus)}.")
    return lines
