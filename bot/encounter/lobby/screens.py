"""The screens before an encounter's first round."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from bot.encounter.board.screens.account import MARKS
from bot.encounter.board.screens.board import Task, goals, run_so_far, waiting_for
from bot.encounter.board.screens.standings import health
from bot.encounter.gm.screens.panel import rating_lines, request_lines, request_rows
from bot.encounter.state import seats
from bot.encounter.state.seats import FOES, EncounterFight
from bot.fights.screens import seal
from bot.fights.snapshots import EncounterSnapshot
from bot.ui.abilities import describe_effect
from bot.ui.screen import BODY_LIMIT, Button, Menu, Option, Screen, body_size, shorten
from bot.ui.words import band, called, duration, esc, listed
from poltroon.aacs.state import Figure
from poltroon.aacs.view import FigureView, SideView, View
from poltroon.figures.bestiary import archetypes, has_powers, kind_of
from poltroon.readers.gear import gear_as_typed
from poltroon.text.english import plural
from poltroon.text.names import stem_and_number

PRACTICE = "A practice bout: everyone starts unhurt, and no wounds carry over."
KINDS_DESCRIBED = 3


def lobby_screen(fight: EncounterFight, view: View) -> Screen:
    snapshot, settings, control, gm = (
        fight.snapshot,
        fight.snapshot.settings,
        fight.control,
        fight.row.owner_id,
    )
    is_ambush = seats.is_ambush(snapshot)
    foot = goals(replace(view, sides=(view.sides[0], SideView("", ()))) if is_ambush else view)
    foot += [] if settings.hidden or is_ambush else rating_lines(snapshot)
    foot += [PRACTICE] if settings.practice else []
    foot += request_lines(fight)
    joining = "The table is closed." if settings.closed else "Press **Join** to fight."
    foot += [f"{joining} The GM presses **Begin**.", " · ".join(_terms(fight, view))]
    for most in (150, 24):
        lines = [
            *(shorten(line, most) for line in _players(snapshot, view)),
            *_others(snapshot),
            "",
            *foot,
        ]
        if body_size(lines) <= BODY_LIMIT:
            break
    buttons = (
        Button("Join", control.to("join"), "success"),
        Button("Begin", control.to("begin"), "primary"),
        Button("Leave", control.to("leave")),
        Button("GM", control.timeless.to("gm")),
    )
    kinds = tuple(
        Option(name, name, hero.about) for name, hero in archetypes(fight.rules.base).items()
    )
    task: Task | None = "admit" if snapshot.requests else "begin" if snapshot.calls_gm else None
    return Screen(
        _title(snapshot, view),
        tuple(lines),
        footer=" · ".join(
            filter(None, (run_so_far(settings.victories), seal(fight.seed.commitment)))
        ),
        tone="waiting",
        rows=(buttons, Menu("Join as…", control.to("join", "as"), kinds), *request_rows(fight)),
        content=waiting_for({gm: [task]}) if task else "",
        pings=(gm,) if task else (),
    )


def _title(snapshot: EncounterSnapshot, view: View) -> str:
    foes = view.sides[FOES]
    name = foes.name if foes.figures and not seats.is_ambush(snapshot) else "An encounter"
    return f"{esc(snapshot.title or name)} · {esc(view.terrain)}"


def _terms(fight: EncounterFight, view: View) -> list[str]:
    settings, surprised = fight.snapshot.settings, fight.snapshot.state.surprised
    terms = [f"GM {called(fight.snapshot.names, fight.row.owner_id)}"]
    terms += [f"{band(view.range)} range"] if view.range else []
    terms += ["slow pace"] if settings.slow else []
    terms += ["the GM holds each round"] if settings.hold else []
    terms += [f"{duration(settings.timer)} to answer"] if settings.timer else []
    return terms + ([] if surprised != FOES else [f"{esc(view.sides[surprised].name)} surprised"])


def _players(snapshot: EncounterSnapshot, view: View) -> list[str]:
    shown = {figure.name: figure for side in view.sides for figure in side.figures}
    return [_player(snapshot, figure, shown[figure.name]) for figure in seats.seated(snapshot)]


def _player(snapshot: EncounterSnapshot, figure: Figure, shown: FigureView) -> str:
    sheet, base = figure.sheet, snapshot.state.rules.base
    player = snapshot.names.get(snapshot.seats[figure.name].user, figure.name)
    who = f"**{esc(figure.name)}**" + ("" if player == figure.name else f" ({esc(player)})")
    weapons = [*figure.stats.build.weapons][:1] + ([] if sheet.armour == "none" else [sheet.armour])
    gear = gear_as_typed(sheet) if has_powers(base, sheet) else ", ".join(weapons)
    facts = [f"{kind}: {esc(gear)}" if (kind := kind_of(base, sheet)) else esc(gear)]
    facts += [health(shown)] if figure.wounds else []
    facts += (
        ["leads"] if shown.leader and len(snapshot.state.sides[figure.side].figures) > 1 else []
    )
    return f"{MARKS[figure.side]} {who}, {' · '.join(facts)}"


def _others(snapshot: EncounterSnapshot) -> list[str]:
    """The figures that have no player, with a word on the foes if they are not hidden."""
    allies, foes = (
        [f for f in side.figures if f.name not in snapshot.seats] for side in snapshot.state.sides
    )
    lines = [f"{MARKS[0]} With {shorten(_counted(allies), 600)}"] if allies else []
    line = snapshot.state.sides[FOES]
    if (seats.is_ambush(snapshot) and line.figures) or (line.coming and not line.figures):
        return [*lines, f"{MARKS[FOES]} All is quiet, for now."]
    if not line.figures:
        aim = snapshot.settings.difficulty
        picking = f"make it {aim} for" if aim else "suit"
        return [*lines, f"{MARKS[FOES]} I will pick foes to {picking} whoever joins."]
    lines += [f"{MARKS[FOES]} Against {shorten(_counted(foes), 600)}"] if foes else []
    kinds = {stem_and_number(figure.name)[0]: figure for figure in foes}
    for kind, figure in [] if snapshot.settings.hidden else list(kinds.items())[:KINDS_DESCRIBED]:
        if about := esc(snapshot.about.get(kind, "")) or _abilities(snapshot, figure):
            lines.append(f"**{esc(kind)}:** {shorten(about, 250)}")
    return lines


def _abilities(snapshot: EncounterSnapshot, figure: Figure) -> str:
    effects = snapshot.state.rules.effects
    return "; ".join(describe_effect(effects[name], True) for name in figure.sheet.abilities)


def _counted(figures: list[Figure]) -> str:
    kinds = Counter(stem_and_number(figure.name)[0] for figure in figures)
    return listed(esc(kind if n == 1 else f"{n} {plural(kind)}") for kind, n in kinds.items())


def opening_screen(fight: EncounterFight, view: View) -> Screen:
    """What is left of the lobby once the fight begins."""
    snapshot = fight.snapshot
    lines = [*(shorten(line, 50) for line in _players(snapshot, view)), *_others(snapshot)]
    return Screen(
        _title(snapshot, view), tuple(lines), footer=seal(fight.seed.commitment), tone="report"
    )


def prepared_foes(typed: str | None) -> str:
    return esc(typed or "a scenario file")


def prepared_screen(foes: Mapping[str, str | None]) -> Screen:
    lines = [f"**{esc(name)}** {prepared_foes(typed)}" for name, typed in foes.items()]
    return Screen(
        "Your prepared encounters", tuple(lines or ["None. `/encounter prepare` saves one."])
    )
