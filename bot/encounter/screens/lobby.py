"""The screens before an encounter's first round, and after its last."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.encounter.screens import report
from bot.encounter.screens.board import waiting_for
from bot.encounter.screens.gm import request_lines, request_rows
from bot.encounter.screens.undo import undo_button
from bot.fights.fight import Fight
from bot.fights.screens import revealed, seal
from bot.fights.snapshots import EncounterSnapshot
from bot.ui.screen import BODY_LIMIT, Button, Control, Menu, Option, Screen, body_size, shorten
from bot.ui.words import band, called, count, duration, esc, roll_call, track
from poltroon.aacs.view import FigureView, SideView, View
from poltroon.bestiary import archetypes

PRACTICE = "A practice bout: everyone starts unhurt, and no wounds carry over."


def lobby_screen(fight: Fight[EncounterSnapshot], view: View, players: Mapping[str, int]) -> Screen:
    settings, surprised = fight.snapshot.settings, fight.snapshot.state.surprised
    control, names, gm = fight.control, fight.snapshot.names, fight.row.owner_id
    run_by = {figure: names.get(user, "a player") for figure, user in players.items()}
    opening = f"{band(view.range)} range" if view.range else "range to be rolled"
    facts = [f"GM {called(names, gm)}", esc(view.terrain), opening]
    facts += ["slow pace"] if settings.slow else []
    facts += ["the GM holds each round"] if settings.hold else []
    facts += [f"{duration(settings.timer)} to answer"] if settings.timer else []
    facts += [] if surprised is None else [f"{esc(view.sides[surprised].name)} surprised"]
    foot = [] if not settings.practice else [PRACTICE]
    foot += request_lines(fight)
    joining = "The table is closed." if settings.closed else "Press **Join** to fight."
    foot.append(f"{joining} The GM presses **Begin**.")
    for brief in (False, True):
        sides = [line for side in view.sides for line in ("", *_roster(side, run_by, brief))]
        if body_size(lines := (" · ".join(facts), *sides, "", *foot)) <= BODY_LIMIT:
            break
    buttons = (
        Button("Join", control.to("join"), "success"),
        Button("Begin", control.to("begin"), "primary"),
        Button("Leave", control.to("leave")),
        Button("GM", control.timeless.to("gm")),
    )
    ready_made = archetypes(fight.rules.base)
    kinds = tuple(Option(name, name, profile.about) for name, profile in ready_made.items())
    return Screen(
        f"{esc(view.sides[0].name)} against {esc(view.sides[1].name)}",
        lines,
        footer=seal(fight.seed.commitment),
        tone="waiting",
        rows=(buttons, Menu("Join as…", control.to("join", "as"), kinds), *request_rows(fight)),
        content=waiting_for({gm: ["admit"]}) if fight.snapshot.requests else "",
        pings=(gm,) if fight.snapshot.requests else (),
    )


def _roster(side: SideView, players: Mapping[str, str], brief: bool) -> list[str]:
    lines = [f"**{esc(side.name)}**"]
    for figure in side.figures:
        line = esc(shorten(figure.name, 20) if brief else figure.name)
        line += (
            f" {report.health(figure)} · leader" if figure.leader else f" {report.health(figure)}"
        )
        player = players.get(figure.name)
        if player and not brief:
            line += " · player" if player == figure.name else f" · {esc(player)}"
        lines.append(line)
    return lines if side.figures else [*lines, "Nobody yet"]


def opening_screen(view: View, dice: Control, commitment: str) -> Screen:
    lines = [f"{track(view.range)} · {esc(view.terrain)}"]
    lines += [
        f"**{esc(side.name)}** {roll_call([figure.name for figure in side.figures])}"
        for side in view.sides
    ]
    (screen,) = report.screens("The fight begins", lines, dice, view)
    return replace(screen, footer=seal(commitment))


def prepared_foes(typed: str | None) -> str:
    return esc(typed or "a scenario file")


def prepared_screen(foes: Mapping[str, str | None]) -> Screen:
    lines = [f"**{esc(name)}** {prepared_foes(typed)}" for name, typed in foes.items()]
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
        if (
            body_size(lines := (head, *deeds, *_luck(view, players, fight.snapshot.names)))
            <= BODY_LIMIT
        ):
            break
    buttons = (
        Button("Rematch", control.timeless.to("again"), "primary"),
        Button("Verify dice", control.timeless.to("verify")),
        Button("Export", control.timeless.to("export")),
        undo_button(control, fight.snapshot.last_change, "board"),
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


def _luck(view: View, players: Mapping[str, int], names: Mapping[int, str]) -> Sequence[str]:
    known = {user: figure for figure, user in players.items()} | dict(names)
    thrown: dict[int, tuple[int, int]] = {}
    for figure in (figure for side in view.sides for figure in side.figures):
        if figure.name in players and figure.tally and figure.tally.rolls:
            pips, rolls = thrown.get(players[figure.name], (0, 0))
            thrown[players[figure.name]] = pips + figure.tally.pips, rolls + figure.tally.rolls
    lines = [
        f"{esc(shorten(known[user], 20))} {pips / rolls:.1f} over {count(rolls, 'roll')}"
        for user, (pips, rolls) in thrown.items()
    ]
    return ["", "**Luck** · 2d6 averages 7", *lines] if lines else []
