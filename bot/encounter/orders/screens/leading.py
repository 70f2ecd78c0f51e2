"""A leader's choices, each with its consequence, the suggested one first."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self, get_args

from bot.ui.screen import Button, Control, Menu, Option, Row
from bot.ui.words import band, esc, listed, signed
from poltroon.aacs.orders import Direction, Stance
from poltroon.sides import Side

PARLEY = "parley"
CHALLENGE = "challenge"
POLE = 3  # the longest range at which anyone fights by hand
SHOWN = 3  # choices that get a button; the rest go in a menu


@dataclass(frozen=True, slots=True)
class Plan:
    """The side's orders that one tap gives. None leaves an order open."""

    direction: Direction | None = None
    stance: Stance | None = None
    flee: bool | None = None

    def __str__(self) -> str:
        flee = ""
        if self.flee is not None:
            flee = "flee" if self.flee else "stay"
        return f"{self.direction or ''}.{self.stance or ''}.{flee}"

    @classmethod
    def parse(cls, text: str) -> Self:
        direction, stance, flee = text.split(".")
        return cls(
            direction=next((word for word in get_args(Direction) if word == direction), None),
            stance=next((word for word in get_args(Stance) if word == stance), None),
            flee=flee == "flee" if flee else None,
        )


@dataclass(frozen=True, slots=True)
class Choice:
    plan: Plan
    range: int | None  # where it leads if the foe stands; None if that is not known yet
    in_reach: tuple[int, int] = (0, 0)  # how many of ours, then of theirs, could attack there
    escapes: bool = False

    @property
    def runs(self) -> bool:
        return self.escapes or self.plan.stance == "poltroon"


@dataclass(frozen=True, slots=True)
class Decision:
    side: Side
    name: str
    choices: Sequence[Choice]
    range: int
    poltroon_bonus: int
    is_surprise: bool  # one side cannot attack at any range
    may_challenge: bool
    knows_their_reach: bool


def _label(choice: Choice, now: int) -> str:
    plan = choice.plan
    if choice.escapes:
        return "Run: escape now"
    if plan.stance == "poltroon":
        is_all_out = plan.flee is not False and plan.direction in (None, "open")
        return "Run" if is_all_out else "Run a little, but stay"
    if not (plan.direction or plan.stance):
        return "Stay and fight"
    if choice.range is None:
        return "Charge" if plan.stance == "charge" else "Stand"
    where = f"{band(choice.range)} range"
    if plan.stance == "charge":
        return f"Charge {'at' if choice.range == now else 'to'} {where}"
    if plan.direction is None:
        return f"Stand at {where}"
    if choice.range == now:
        way = "Hold at"
    elif choice.range < now:
        way = "Advance to"
    else:
        way = "Back off to"
    return f"{way} {where}" + ("" if plan.stance else ", and see what they do")


def consequence(choice: Choice, decision: Decision) -> str:
    if choice.escapes:
        return ""
    if choice.runs:
        bonus = signed(decision.poltroon_bonus)
        return f"You make no attacks, and theirs have {bonus}. You can escape at very long range."
    is_within_a_pole = (choice.range or 0) <= POLE
    strikes_first = choice.plan.stance == "charge" and is_within_a_pole
    first = "Your blows by hand land first. " if strikes_first else ""
    if choice.range is None:
        return first
    ours, theirs = choice.in_reach
    if not decision.knows_their_reach:
        return f"{first}There, {ours} of you can attack."
    return f"{first}There, {ours} of you and {theirs} of them can attack."


def outlook(decision: Decision) -> str:
    """Say who can attack at the range that the first button leads to."""
    best = decision.choices[0]
    if best.runs or best.range is None or decision.is_surprise:
        return ""
    where = band(best.range)
    (ours, theirs) = best.in_reach
    if not decision.knows_their_reach:
        return f"At {where} range, {ours} of you can attack."
    if not theirs:
        return f"At {where} range, {ours} of you can attack. They cannot, unless they sneak in."
    return f"At {where} range, {ours} of you and {theirs} of them can attack."


def describe_plan(side: str, plan: Plan) -> str:
    told = []
    if plan.direction:
        told.append(f"{plan.direction} the range")
    if plan.stance:
        told.append("run, as poltroons" if plan.stance == "poltroon" else plan.stance)
    if plan.flee:
        told.append("escape at very long range")
    return f"{esc(side)} will {listed(told) or 'not flee'}."


def decision_rows(decisions: Sequence[Decision], control: Control) -> list[Row]:
    rows: list[Row] = []
    for decision in decisions:
        whose = f"{decision.name} · " if len(decisions) > 1 else ""
        for_choice = partial(control.to, "lead", decision.side)
        labels = {choice: _label(choice, decision.range) for choice in decision.choices}
        best, *others = (
            Button(whose + labels[c], for_choice(c.plan)) for c in decision.choices[:SHOWN]
        )
        rows.append((replace(best, style="primary"), *others))
        options = [Option(labels[c], str(c.plan), consequence(c, decision)) for c in labels]
        options.append(Option("Call for a parley", PARLEY, "It may leave you off guard."))
        if decision.may_challenge:
            options.append(
                Option("Challenge their champion…", CHALLENGE, "One duel, in place of this round.")
            )
        more = "a parley or a duel" if decision.may_challenge else "or a parley"
        rows.append(Menu(f"{whose}Every move, {more}…", for_choice(), tuple(options)))
    return rows
