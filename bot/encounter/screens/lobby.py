"""The screens before an encounter's first round, and after its last."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.encounter.screens import report
from bot.fights.fight import Fight
from bot.fights.screens import revealed, seal
from bot.fights.snapshots import EncounterSnapshot
from bot.ui.screen import BODY_LIMIT, Button, Control, Menu, Option, Screen, body_size, shorten
from bot.ui.words import band, count, duration, esc, mention, roll_call, track
from poltroon.aacs.view import FigureView, SideView, View
from poltroon.bestiary import archetypes


def lobby_screen(fight: Fight[EncounterSnapshot], view: View, players: Mapping[str, int]) -> Screen:
    settings, surprised = fight.snapshot.settings, fight.snapshot.state.surprised
    control = fight.control
    opening = f"{band(view.range)} range" if view.range else "range to be rolled"
    facts = [f"GM {mention(fight.row.owner_id)}", esc(view.terrain), opening]
    facts += ["slow pace"] if settings.slow else []
    facts += ["the GM holds each round"] if settings.hold else []
    facts += [f"{duration(settings.timer)} to answer"] if settings.timer else []
    facts += [] if surprised is None else [f"{esc(view.sides[surprised].name)} surprised"]
    prompt = "Press **Join** to fight. The GM presses **Begin**."
    for brief in (False, True):
        sides = [line for side in view.sides for line in ("", *_roster(side, players, brief))]
        if body_size(lines := (" · ".join(facts), *sides, "", prompt)) <= BODY_LIMIT:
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
        footer=seal(fight.seed.commitment),
        tone="waiting",
        rows=(buttons, Menu("Join as…", control.to("join", "as"), kinds)),
    )


def _roster(side: SideView, players: Mapping[str, int], brief: bool) -> list[str]:
    lines = [f"**{esc(side.name)}**"]
    for figure in side.figures:
        line = esc(shorten(figure.name, 20) if brief else figure.name)
        line += (
            f" {report.health(figure)} · leader" if figure.leader else f" {report.health(figure)}"
        )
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
    (screen,) = report.screens("The fight begins", lines, dice, view)
    return replace(screen, footer=seal(commitment))


def prepared_screen(foes: Mapping[str, str | None]) -> Screen:
    lines = [f"**{esc(name)}** {esc(typed or 'a scenario file')}" for name, typed in foes.items()]
    return Screen(
        "Your prepared encounters", tuple(lines or ["None. `/encounter prepare` saves one."])
    )


def summary_screen(
    fight: Fight[EncounterSnapshot], view: View, players: Mapping[str, int]
) -> Screen:
    """Who did what. With hidden foes, damage dealt is left out: it would give away armour."""
    control, exact, seed = fight.control, not fight.snapshot.settings.hidden, fight.seed.seed or ""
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
