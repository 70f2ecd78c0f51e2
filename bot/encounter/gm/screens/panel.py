"""The GM's private panel, and the requests that wait for the GM."""

from typing import Literal

from bot.campaign.screens import summary
from bot.encounter.board.screens.standings import with_health
from bot.encounter.gm.screens.undo import undo_button
from bot.encounter.state.knowledge import Known
from bot.encounter.state.parts import Settings
from bot.encounter.state.tokens import request_token
from bot.ui.screen import Button, Menu, Option, Row, Screen, shorten
from bot.ui.words import band, called, duration, esc, listed, roll_call
from poltroon.aacs.parley import Reaction, reaction
from poltroon.forecasts.balance import rating
from poltroon.rulebook.book import RANGES
from poltroon.sides import FOES, PARTY

TITLE = "GM's tools"
PANEL_VERBS = {
    "next",
    "resolve",
    "end",
    "range",
    "set",
    "surrender",
    "admit",
    "undo",
    "used",
    "answer",
}
ToolName = Literal[
    "wound", "heal", "condition", "modifier", "reinforce", "say", "goals", "yield", "remove",
    "leader", "lead", "hand", "seat", "pace", "names", "award",
]  # fmt: skip
TOOL_TITLES: dict[ToolName, str] = {
    "wound": "Wound",
    "heal": "Heal",
    "condition": "Give or lift a condition",
    "modifier": "Grant a modifier",
    "reinforce": "Reinforce, now or as a wave",
    "say": "Narrate, or speak as a foe",
    "goals": "Set the goals",
    "yield": "Have figures yield",
    "remove": "Remove figures",
    "leader": "Choose a leader",
    "lead": "Lead a side, or direct the bot",
    "hand": "Hand figures over",
    "seat": "Hand over the GM's seat",
    "pace": "Pace and timer",
    "names": "Name the fight and its sides",
    "award": "End it, with a winner",
}
_REACTIONS: dict[Reaction, str] = {
    "attacks": "they attack",
    "hostile": "they are hostile",
    "wary": "they are wary",
    "open": "they will listen",
    "friendly": "they are friendly",
    "eager": "they are eager for peace",
}


def request_lines(known: Known) -> list[str]:
    """The oldest request to join. The next shows once it is answered."""
    if not known.requests:
        return []
    user, new = next(iter(known.requests.items()))
    side = "party" if new.side == PARTY else "foes"
    figure = esc(new.profile.name) if new.is_claim else shorten(summary(new.profile.sheet), 200)
    return [f"{called(known.names, user)} asks to join the {side} as {figure}"]


def request_rows(known: Known) -> list[Row]:
    if not known.requests:
        return []
    user, new = next(iter(known.requests.items()))
    yes, no = (known.control.timeless.to("admit", user, request_token(new), n) for n in (1, 0))
    return [(Button(f"Let {new.profile.name} in", yes, "success"), Button("Decline", no))]


def rating_lines(known: Known) -> list[str]:
    found = known.rating
    if not found:
        return []
    well, naively = _roughly(found.chance), _roughly(found.naive_chance)
    alone = "" if well == naively else f", or {naively} on Attack alone"
    return [f"**{rating(found.chance).capitalize()}:** the party wins {well}{alone}."]


def _roughly(chance: float) -> str:
    tenths = round(10 * chance)
    if tenths == 10:
        return "nearly always"
    return f"{tenths} times in 10" if tenths > 1 else "almost never"


def gm_screen(known: Known) -> Screen:
    control, view = known.control, known.view
    undo = undo_button(known, "panel")
    if view.phase == "over":
        return Screen(TITLE, ("The fight is over.",), rows=((undo,),))
    lines = (
        " · ".join(esc(with_health(foe)) for foe in view.sides[FOES].standing),
        *rating_lines(known),
        *_waves(known),
        *_parley_lines(known),
        *request_lines(known),
    )
    play, endings = [undo], [Button("End the fight", control.to("end"), "danger")]
    if view.round:
        play.insert(0, Button("Resolve this round", control.to("next"), "primary"))
        play.append(Button("Resolve the whole fight", control.to("resolve")))
        endings.insert(0, Button("Foes surrender", control.to("surrender"), "danger"))
    tools = [Option(f"{title}…", tool) for tool, title in TOOL_TITLES.items()]
    tools += [Option("Forecast who would win", "forecast"), Option("Export the story", "export")]
    ranges = tuple(Option(f"{n}, {band(n)}", str(n)) for n in range(1, len(RANGES) + 1))
    rows = (
        _parley_buttons(known) or tuple(play),
        Menu("Tools…", control.timeless.to("tool"), tuple(tools)),
        Menu("Set the range", control.timeless.to("range"), ranges),
        (*_switches(known), *endings),
    )
    return Screen(TITLE, lines, rows=(*rows, *request_rows(known)))


def _switches(known: Known) -> list[Button]:
    settings = known.settings
    return [
        Button(stop if is_on else start, known.control.timeless.to("set", key, int(not is_on)))
        for key, is_on, start, stop in (
            ("hold", settings.hold, "Hold each round", "Stop holding rounds"),
            ("hidden", settings.hidden, "Hide foes' numbers", "Show foes' numbers"),
            ("closed", settings.closed, "Close the table", "Open the table"),
        )
    ]


def _waves(known: Known) -> list[str]:
    told = " · ".join(f"round {wave.round}, {roll_call(wave.names)}" for wave in known.waves)
    return [f"Coming: {shorten(told, 1500)}"] if told else []


def _parley_lines(known: Known) -> list[str]:
    roll = known.reaction
    if roll is None:
        return []
    return [f"**A parley.** The reaction roll is {roll}: {_REACTIONS[reaction(roll)]}."]


def _parley_buttons(known: Known) -> tuple[Button, ...]:
    if known.reaction is None:
        return ()
    answers = [("Fight on", "fight"), ("Truce", "truce")]
    answers += [(f"{known.view.sides[side].name}: yield", str(side)) for side in (FOES, PARTY)]
    answers.append(("Let the roll decide", "roll"))
    return tuple(Button(label, known.control.to("answer", choice)) for label, choice in answers)


def describe_settings(settings: Settings) -> str:
    facts = [
        "slow pace" if settings.slow else "live pace",
        f"{duration(settings.timer)} to answer" if settings.timer else "no timer",
        "you resolve each round" if settings.hold else "rounds resolve by themselves",
        "foes' numbers hidden" if settings.hidden else "foes' numbers shown",
    ]
    if settings.closed:
        facts.append("closed to newcomers")
    return f"Now: {listed(facts)}."
