"""The GM's private panel, and the requests that wait for the GM."""

from bot.campaign.screens import summary
from bot.encounter.board.screens.standings import with_health
from bot.encounter.gm.screens.tools import tool_menu
from bot.encounter.gm.screens.undo import undo_button
from bot.encounter.state.seats import FOES, EncounterFight, lineup_token, request_token
from bot.fights.snapshots import EncounterSettings, EncounterSnapshot
from bot.ui.screen import Button, Menu, Option, Row, Screen, shorten
from bot.ui.words import band, called, duration, esc, listed, roll_call
from poltroon.aacs.parley import Reaction, reaction
from poltroon.aacs.view import View
from poltroon.forecasts.balance import rating
from poltroon.rulebook.book import RANGES

TITLE = "GM's tools"
_REACTIONS: dict[Reaction, str] = {
    "attacks": "they attack",
    "hostile": "they are hostile",
    "wary": "they are wary",
    "open": "they will listen",
    "friendly": "they are friendly",
    "eager": "they are eager for peace",
}


def request_lines(fight: EncounterFight) -> list[str]:
    """The oldest request to join. The next shows once it is answered."""
    snapshot = fight.snapshot
    return [
        f"{called(snapshot.names, user)} asks to join the {'foes' if new.side else 'party'}"
        f" as {esc(new.profile.name) if new.is_claim else shorten(summary(new.profile.sheet), 200)}"
        for user, new in list(snapshot.requests.items())[:1]
    ]


def request_rows(fight: EncounterFight) -> list[Row]:
    rows: list[Row] = []
    for user, new in list(fight.snapshot.requests.items())[:1]:
        yes, no = (fight.control.timeless.to("admit", user, request_token(new), n) for n in (1, 0))
        rows.append((Button(f"Let {new.profile.name} in", yes, "success"), Button("Decline", no)))
    return rows


def rating_lines(snapshot: EncounterSnapshot) -> list[str]:
    if (
        not (found := snapshot.rating)
        or snapshot.state.round
        or found.lineup != lineup_token(snapshot)
    ):
        return []
    well, naively = (_roughly(chance) for chance in (found.chance, found.naive_chance))
    alone = "" if well == naively else f", or {naively} on Attack alone"
    return [f"**{rating(found.chance).capitalize()}:** the party wins {well}{alone}."]


def _roughly(chance: float) -> str:
    tenths = round(10 * chance)
    return (
        "nearly always"
        if tenths == 10
        else f"{tenths} times in 10"
        if tenths > 1
        else "almost never"
    )


def gm_screen(fight: EncounterFight, view: View) -> Screen:
    """`view` conceals nothing."""
    control, settings = fight.control, fight.snapshot.settings
    undo = undo_button(control, fight.snapshot.last_change, "panel")
    if view.phase == "over":
        return Screen(TITLE, ("The fight is over.",), rows=((undo,),))
    lines = (
        " · ".join(esc(with_health(foe)) for foe in view.sides[FOES].standing),
        *rating_lines(fight.snapshot),
        *_waves(fight.snapshot),
        *_parley_lines(fight.snapshot),
        *request_lines(fight),
    )
    ranges = tuple(Option(f"{n}, {band(n)}", str(n)) for n in range(1, len(RANGES) + 1))
    play, endings = [undo], [Button("End the fight", control.to("end"), "danger")]
    if view.round:
        play.insert(0, Button("Resolve this round", control.to("next"), "primary"))
        play.append(Button("Resolve the whole fight", control.to("resolve")))
        endings.insert(0, Button("Foes surrender", control.to("surrender"), "danger"))
    switches = [
        Button(stop if is_on else start, control.timeless.to("set", key, int(not is_on)))
        for key, is_on, start, stop in (
            ("hold", settings.hold, "Hold each round", "Stop holding rounds"),
            ("hidden", settings.hidden, "Hide foes' numbers", "Show foes' numbers"),
            ("closed", settings.closed, "Close the table", "Open the table"),
        )
    ]
    rows = (
        _parley_buttons(fight) or tuple(play),
        tool_menu(control),
        Menu("Set the range", control.timeless.to("range"), ranges),
        (*switches, *endings),
    )
    return Screen(TITLE, lines, rows=(*rows, *request_rows(fight)))


def _waves(snapshot: EncounterSnapshot) -> list[str]:
    waves: dict[int, list[str]] = {}
    for side in snapshot.state.sides:
        for figure in side.coming:
            waves.setdefault(figure.arrives or 0, []).append(figure.name)
    told = " · ".join(f"round {n}, {roll_call(names)}" for n, names in sorted(waves.items()))
    return [f"Coming: {shorten(told, 1500)}"] if waves else []


def _parley_lines(snapshot: EncounterSnapshot) -> list[str]:
    if not (parley := snapshot.parley):
        return []
    meaning = _REACTIONS[reaction(parley.reaction)]
    return [f"**A parley.** The reaction roll is {parley.reaction}: {meaning}."]


def _parley_buttons(fight: EncounterFight) -> tuple[Button, ...]:
    if not fight.snapshot.parley:
        return ()
    yields = [(f"{side.name}: yield", str(n)) for n, side in enumerate(fight.snapshot.state.sides)]
    answers = [
        ("Fight on", "fight"),
        ("Truce", "truce"),
        *reversed(yields),
        ("Let the roll decide", "roll"),
    ]
    return tuple(Button(label, fight.control.to("answer", choice)) for label, choice in answers)


def describe_settings(settings: EncounterSettings) -> str:
    facts = [
        "slow pace" if settings.slow else "live pace",
        f"{duration(settings.timer)} to answer" if settings.timer else "no timer",
        "you resolve each round" if settings.hold else "rounds resolve by themselves",
        "foes' numbers hidden" if settings.hidden else "foes' numbers shown",
    ]
    facts += ["closed to newcomers"] if settings.closed else []
    return f"Now: {listed(facts)}."
