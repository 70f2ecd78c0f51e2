"""The screens before an encounter's first round and after its last."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from bot.text import report
from bot.text.board import seal
from bot.text.screen import BODY_LIMIT, Button, Control, Menu, Option, Screen, body_size, shorten
from bot.text.words import band, count, duration, esc, mention, roll_call, track
from poltroon.aacs.view import FigureView, SideView, View
from poltroon.bestiary import archetypes


@dataclass(frozen=True)
class Terms:
    gm: int
    slow: bool
    hold: bool
    timer: int | None
    surprised: int | None


def lobby_screen(
    view: View, control: Control, players: Mapping[str, int], terms: Terms, commitment: str
) -> Screen:
    opening = f"{band(view.range)} range" if view.range else "range to be rolled"
    facts = [f"GM {mention(terms.gm)}", esc(view.terrain), opening]
    facts += ["slow pace"] * terms.slow + ["the GM holds each round"] * terms.hold
    facts += [f"{duration(terms.timer)} to answer"] if terms.timer else []
    if terms.surprised is not None:
        facts.append(f"{esc(view.sides[terms.surprised].name)} surprised")
    for brief in (False, True):
        sides = [line for side in view.sides for line in ("", *_roster(side, players, brief))]
        lines = (
            " · ".join(facts),
            *sides,
            "",
            "Press **Join** to fight. The GM presses **Begin**.",
        )
        if body_size(lines) <= BODY_LIMIT:
            break
    buttons = (
        Button("Join", control.to("join"), "success"),
        Button("Begin", control.to("begin"), "primary"),
        Button("Leave", control.to("leave")),
    )
    kinds = tuple(Option(name, name, profile.about) for name, profile in archetypes().items())
    return Screen(
        f"{esc(view.sides[0].name)} against {esc(view.sides[1].name)}",
        lines,
        footer=seal(commitment),
        tone="waiting",
        rows=(buttons, Menu("Join as…", control.to("join", "as"), kinds)),
    )


def _roster(side: SideView, players: Mapping[str, int], brief: bool) -> list[str]:
    lines = [f"**{esc(side.name)}**"]
    for figure in side.figures:
        line = esc(shorten(figure.name, 20) if brief else figure.name)
        line += f" {report.health(figure)}" + " · leader" * figure.leader
        lines.append(
            f"{line} · {mention(players[figure.name])}" if figure.name in players else line
        )
    return lines if side.figures else [*lines, "Nobody yet"]


def opening_screen(view: View, dice: Control, commitment: str) -> Screen:
    lines = [f"{track(view.range)} · {esc(view.terrain)}"]
    lines += [
        f"**{esc(side.name)}** {roll_call([figure.name for figure in side.figures])}"
        for side in view.sides
    ]
    rows = ((Button("Show dice", dice),),)
    return Screen("The fight begins", tuple(lines), "", seal(commitment), "report", rows, (), view)


def revealed(seed: str) -> str:
    return f"Dice seed {seed}"


def summary_screen(
    view: View, control: Control, players: Mapping[str, int], exact: bool, seed: str
) -> Screen:
    """Who did what. Unless `exact`, damage dealt is left out: it would give away armour."""
    sides = [side.name for side in view.sides]
    head = report.ending(view.ending or "called_off", view.winner, sides)
    if not view.round:
        return Screen("Called off", ("The encounter ended before it began.",))
    for brevity in range(3):
        deeds = [line for side in view.sides for line in ("", *_deeds(side, exact, brevity))]
        if body_size(lines := (head, *deeds, *_luck(view, players))) <= BODY_LIMIT:
            break
    buttons = (
        Button("Rematch", control.timeless.to("again"), "primary"),
        Button("Verify dice", control.timeless.to("verify")),
        Button("Export", control.timeless.to("export")),
        Button("Undo", control.to("undo")),
    )
    verdict = "No winner" if view.winner is None else f"Victory for {esc(sides[view.winner])}"
    title = f"{verdict} after {count(view.round, 'round')}"
    return Screen(title, lines, footer=revealed(seed), tone="victory", rows=(buttons,))


def _deeds(side: SideView, exact: bool, brevity: int) -> list[str]:
    lines = [f"**{esc(side.name)}**"]
    for figure in side.figures:
        name = esc(shorten(figure.name, 12) if brevity == 2 else figure.name)
        feats = [] if brevity else _feats(figure, exact)
        lines.append(" · ".join([f"{name} {report.health(figure)}", *feats]))
    return lines


def _feats(figure: FigureView, exact: bool) -> list[str]:
    tally = figure.tally
    if tally is None:
        return []
    feats = [f"hit {tally.hits} of {tally.attacks}"] if tally.attacks else []
    feats += [f"{tally.dealt} damage"] if tally.dealt and exact else []
    feats += [f"felled {tally.felled}"] if tally.felled else []
    return feats + ([f"healed {tally.healed}"] if tally.healed and figure.health else [])


def _luck(view: View, players: Mapping[str, int]) -> Sequence[str]:
    thrown: dict[int, tuple[int, int]] = {}
    for figure in (figure for side in view.sides for figure in side.figures):
        if figure.name in players and figure.tally and figure.tally.rolls:
            pips, rolls = thrown.get(players[figure.name], (0, 0))
            thrown[players[figure.name]] = pips + figure.tally.pips, rolls + figure.tally.rolls
    lines = [
        f"{mention(user)} {pips / rolls:.1f} over {count(rolls, 'roll')}"
        for user, (pips, rolls) in thrown.items()
    ]
    return ["", "**Luck** · 2d6 averages 7", *lines] if lines else []
