"""The private panels: a figure's orders, and the GM's tools."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.text import report
from bot.text.screen import Button, Control, Form, Input, Menu, Option, Row, Screen, menus
from bot.text.words import band, esc, percent, signed, track
from poltroon.aacs.orders import Act, Action
from poltroon.aacs.view import FigureView, Prospect, View
from poltroon.rulebook import RANGES, EncounterRules

MAX_SPEECH = 200


@dataclass(frozen=True)
class Draft:
    """What a panel has picked so far, as short tokens that fit a custom id."""

    figure: str = ""
    target: str = ""
    weapon: str = ""

    @property
    def args(self) -> tuple[str, str, str]:
        return self.figure, self.target, self.weapon


@dataclass(frozen=True)
class Panel:
    view: View
    control: Control
    rules: EncounterRules
    figure: FigureView
    draft: Draft
    actions: Sequence[Action]
    targets: Sequence[tuple[str, FigureView, Prospect | None]]  # each under its token
    weapons: Sequence[tuple[str, str, Prospect | None]]
    flank: float
    infiltrate: float
    next_figure: str  # a token, if the player has another
    filed: Act | None


def describe_order(order: Act) -> str:
    figure, target = esc(order.figure), esc(order.target or "")
    match order.action:
        case "evade":
            return f"{figure} will evade."
        case "other":
            return f"{figure} will try: {esc(order.text or '')} (the GM rules on it)."
        case "carry":
            return f"{figure} will carry {target}."
        case "heal":
            return f"{figure} will heal {target} with {esc(order.weapon or '')}."
        case _:
            verb = "attack" if order.action == "attack" else f"{order.action}, then attack"
            weapon = f" with {esc(order.weapon)}" if order.weapon else ""
            return f"{figure} will {verb} {target or 'the first free foe'}{weapon}."


def odds(prospect: Prospect | None) -> str:
    return (
        f"{percent(prospect.chance)} to hit with {prospect.weapon}" if prospect else "out of reach"
    )


def panel_screen(panel: Panel) -> Screen:
    figure, control, draft = panel.figure, panel.control, panel.draft
    targets = [
        Option(
            f"{foe.name} · {report.health(foe)}",
            token,
            _about(foe, prospect),
            token == draft.target,
        )
        for token, foe, prospect in panel.targets
    ]
    rows: list[Row] = [*menus("Target", control.to("pick", "target", *draft.args), targets)]
    if len(panel.weapons) > 1:
        weapons = [
            Option(name, token, odds(prospect), token == draft.weapon)
            for token, name, prospect in panel.weapons
        ]
        rows += menus(
            "Weapon: the best in reach", control.to("pick", "weapon", *draft.args), weapons
        )
    return Screen(
        f"{esc(figure.name)} {report.health(figure)}",
        tuple(_advice(panel)),
        rows=(*rows, _action_buttons(panel), _other_buttons(panel)),
    )


def _about(foe: FigureView, prospect: Prospect | None) -> str:
    return odds(prospect) + (" · behind guards" if foe.role == "protected" else "")


def _advice(panel: Panel) -> list[str]:
    rules, actions = panel.rules, panel.actions
    lines = [track(panel.view.range)]
    if panel.view.phase != "orders":
        lines.append("The leaders may still change the range, and these chances with it.")
    if panel.filed:
        lines.append(f"✓ {describe_order(panel.filed)}")
    aimed = [prospect for token, _, prospect in panel.targets if token == panel.draft.target]
    lines += ["", f"**Attack** {esc(odds(aimed[0] if aimed else panel.targets[0][2]))}."]
    if "flank" in actions:
        lines.append(f"**Flank** {signed(rules.flank_bonus)} to hit, unless attacked first.")
        lines.append("**Infiltrate** strike first, past guards, a range nearer or farther.")
        lines.append("Fail either, and you make no attack.")
    if "evade" in actions:
        lines.append(
            f"**Evade** no attack; foes take {signed(rules.evade_penalty)}, from farther off."
        )
    if panel.figure.role == "protected":
        free = "Spells and missiles" if rules.protected_may_shoot else "Spells"
        lines.append(
            f"⚠ Protected: you attack only after every guard is attacked. {free} need not wait."
        )
    return lines


def _action_buttons(panel: Panel) -> tuple[Button, ...]:
    labels = {
        "attack": "Attack",
        "flank": f"Flank {percent(panel.flank)}",
        "infiltrate": f"Infiltrate {percent(panel.infiltrate)}",
        "evade": "Evade",
    }
    buttons = [
        Button(
            labels[action],
            panel.control.to("act", action, *panel.draft.args),
            "primary" if action == "attack" else "secondary",
        )
        for action in panel.actions
        if action in labels
    ]
    if {"heal", "carry"} & set(panel.actions):
        buttons.append(Button("Help a friend…", panel.control.to("aid", panel.draft.figure)))
    return tuple(buttons)


def _other_buttons(panel: Panel) -> tuple[Button, ...]:
    control, figure = panel.control, panel.draft.figure
    protected = panel.figure.role == "protected"
    buttons = [
        Button(
            "Stand guard" if protected else "Be protected",
            control.to("cover", int(not protected), *panel.draft.args),
        ),
        Button("Say…", control.to("write", "say", *panel.draft.args)),
        Button("Other…", control.to("write", "other", figure)),
    ]
    if panel.next_figure:
        buttons.append(Button("Next figure", control.to("panel", panel.next_figure)))
    return tuple(buttons)


def aid_screen(
    control: Control,
    figure: str,
    remedy: str,
    patients: Sequence[tuple[str, FigureView]],
    burdens: Sequence[tuple[str, FigureView]],
) -> Screen:
    def options(friends: Sequence[tuple[str, FigureView]]) -> list[Option]:
        return [Option(friend.name, token, report.health(friend)) for token, friend in friends]

    rows = menus(f"Heal with {remedy}", control.to("tend", "heal", figure), options(patients))
    rows += menus("Carry", control.to("tend", "carry", figure), options(burdens))
    lines = ("Either takes the place of an attack. Whoever you carry escapes when you do.",)
    back = (Button("Back", control.to("panel", figure)),)
    return Screen("Help a friend", lines, rows=(*rows, back))


def writing_form(control: Control, kind: str, figure: str) -> Form:
    title, label, hint = {
        "say": (figure, "What do you say?", "It is shown in the round's report."),
        "other": (figure, "What do you try, instead of attacking?", "I kick the brazier over."),
        "ruling": (
            f"Ruling for {figure}",
            "What happens?",
            "Use /gm first for wounds and modifiers.",
        ),
    }[kind]
    field = Input("text", label, hint=hint, most=MAX_SPEECH, required=True, paragraph=True)
    return Form(title, control, (field,))


def gm_screen(view: View, control: Control, hold: bool, hidden: bool) -> Screen:
    """`view` conceals nothing."""
    undo = Button("Undo", control.to("undo", "panel"))
    if view.phase == "over":
        return Screen("GM's tools", ("The fight is over.",), rows=((undo,),))
    foes = view.sides[1]
    lines = (
        " · ".join(f"{esc(figure.name)} {report.health(figure)}" for figure in foes.standing),
        "",
        "`/gm` also wounds, heals, grants modifiers, reinforces and hands over.",
    )
    ranges = tuple(Option(f"{n}, {band(n)}", str(n)) for n in range(1, len(RANGES) + 1))
    settings = control.timeless
    play = (
        Button("Resolve the round", control.to("next"), "primary"),
        undo,
        Button("Resolve the whole fight", control.to("resolve")),
    )
    switches = (
        Button(
            "Stop holding rounds" if hold else "Hold each round",
            settings.to("set", "hold", int(not hold)),
        ),
        Button(
            "Show foes' numbers" if hidden else "Hide foes' numbers",
            settings.to("set", "hidden", int(not hidden)),
        ),
        Button("Foes surrender", control.to("surrender"), "danger"),
        Button("End the fight", control.to("end"), "danger"),
    )
    rows = (play, Menu("Set the range", control.to("range"), ranges), switches)
    return Screen("GM's tools", lines, rows=rows)
