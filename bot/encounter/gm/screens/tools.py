"""The menu of the GM's tools, and the form for each."""

from collections.abc import Sequence
from typing import Literal, get_args

from bot.encounter.board.screens.standings import with_health
from bot.fights.snapshots import EncounterSnapshot
from bot.ui.abilities import describe_effect
from bot.ui.screen import (
    MENU_LIMIT,
    Box,
    Control,
    Form,
    Menu,
    Option,
    PersonPicker,
    Picker,
    TextBox,
)
from bot.ui.words import duration
from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.aacs.view import View
from poltroon.rulebook.book import default_rulebook
from poltroon.text.names import MAX_NAME

Tool = Literal[
    "wound", "heal", "condition", "modifier", "reinforce", "say", "goals", "yield", "remove",
    "leader", "lead", "hand", "seat", "pace", "names", "award",
]  # fmt: skip

_TITLES: dict[Tool, str] = {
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


def tool_menu(control: Control) -> Menu:
    options = [Option(f"{title}…", tool) for tool, title in _TITLES.items()]
    options += [Option("Forecast who would win", "forecast"), Option("Export the story", "export")]
    return Menu("Tools…", control.timeless.to("tool"), tuple(options))


def _choice(key: str, label: str, options: Sequence[tuple[str, str]], chosen: str = "") -> Picker:
    found = tuple(Option(text, value, chosen=value == chosen) for text, value in options)
    return Picker(key, label, found, required=bool(chosen))


def _whom(
    view: View, label: str, many: bool = True, required: bool = True, chosen: Sequence[str] = ()
) -> Box:
    """A menu if everyone fits in one."""
    figures = [figure for side in view.sides for figure in side.figures]
    options = [Option(with_health(f), f.name, chosen=f.name in chosen) for f in figures]
    sides = [
        Option(f"All of {s.name}", word)
        for s, word in zip(view.sides, ("party", "foes"), strict=True)
    ]
    options += sides if many and not {f.name for f in figures} & {"party", "foes"} else []
    if figures and len(options) <= MENU_LIMIT:
        return Picker("whom", label, tuple(options), many, required)
    return TextBox(
        "whom", label, ", ".join(chosen)[:1000], "Ogre, Kobold 1-4, or foes", 1000, required
    )


def tool_form(tool: Tool, control: Control, view: View, snapshot: EncounterSnapshot) -> Form:
    return Form(_TITLES[tool], control, _boxes(tool, view, snapshot))


def _boxes(tool: Tool, view: View, snapshot: EncounterSnapshot) -> tuple[Box, ...]:
    settings, (party, foes) = snapshot.settings, view.sides
    sides = [(party.name, "party"), (foes.name, "foes")]
    reason = TextBox("reason", "Why? The table sees this", hint="falling rocks")
    match tool:
        case "wound":
            return (
                _whom(view, "Whom"),
                TextBox("amount", "How much", "", "5, or 3d6", 20, True),
                reason,
            )
        case "heal":
            return (
                _whom(view, "Whom"),
                TextBox("amount", "How much (empty for all)", "", "5, or 2d6", 20),
                reason,
            )
        case "condition":
            way = _choice(
                "lift", "Give it, or lift it", [("Give", "give"), ("Lift", "lift")], "give"
            )
            return _whom(view, "Whom"), _effect(snapshot), way
        case "modifier":
            return (
                _whom(view, "Whom"),
                TextBox("name", "Its name", "", "high ground", MAX_NAME, True),
                TextBox("value", "Added to their rolls (0 ends it)", "", "+1", 3, True),
                TextBox("rounds", "For how many rounds", "1", "", 2),
            )
        case "reinforce":
            typed = TextBox("figures", "Who", "", "ogre, 4 orcs in round 3", 1000, True)
            return typed, _choice("side", "For which side", sides, "foes")
        case "say":
            line = TextBox("line", "What is seen or said", most=1000, required=True, paragraph=True)
            return line, _whom(view, "Said by (nobody, to narrate)", many=False, required=False)
        case "goals":
            vital = [figure.name for side in view.sides for figure in side.figures if figure.vital]
            return (
                TextBox(
                    "rounds",
                    "A side wins by lasting to the end of round",
                    str(party.holds or foes.holds or ""),
                    "5",
                    3,
                ),
                _choice("side", "Which side", sides, "foes" if foes.holds else "party"),
                _whom(view, "A side loses if any of these falls", required=False, chosen=vital),
            )
        case "yield" | "remove":
            return (_whom(view, "Whom"),)
        case "leader":
            return (_whom(view, "Who leads their side", many=False),)
        case "lead":
            return (
                _choice("side", "Which side", sides, "foes"),
                _choice(
                    "by",
                    "Who leads it",
                    [("I do", "gm"), ("The bot", "bot")],
                    "gm" if 1 in settings.led_by_gm else "bot",
                ),
                _choice(
                    "doctrine",
                    "How the bot leads it",
                    [(word, word) for word in get_args(DoctrineName)],
                ),
                _choice(
                    "temper", "When its morale fails", [(word, word) for word in get_args(Temper)]
                ),
            )
        case "hand":
            return _whom(view, "Which figures"), PersonPicker(
                "person", "To whom (nobody, for the bot)", False
            )
        case "seat":
            return (PersonPicker("person", "The new GM"),)
        case "pace":
            paces = [("Live", "live"), ("Slow: a whole round's orders at once", "slow")]
            timer = duration(settings.timer) if settings.timer else ""
            return (
                _choice("pace", "Pace", paces, "slow" if settings.slow else "live"),
                TextBox("timer", "Time to answer (empty for none)", timer, "90s, or 1d", 100),
            )
        case "names":
            return (
                TextBox("title", "The fight", snapshot.title, "The bridge at dusk", MAX_NAME),
                TextBox("party", "The party", party.name, most=MAX_NAME),
                TextBox("foes", "The foes", foes.name, most=MAX_NAME),
            )
        case "award":
            return (_choice("side", "Who wins", sides, "party"),)


def _effect(snapshot: EncounterSnapshot) -> Box:
    """A menu of the conditions, unless a table has too many for one."""
    effects = snapshot.state.rules.effects
    usual = {
        name: e
        for name, e in effects.items()
        if e.passes or name in ("cover", "chokepoint") or name not in default_rulebook().effects
    }
    options = tuple(Option(name, name, describe_effect(effect)) for name, effect in usual.items())
    if len(options) <= MENU_LIMIT:
        return Picker("effect", "Which condition", options)
    return TextBox("effect", "Which condition", "", "cover", MAX_NAME, True)
