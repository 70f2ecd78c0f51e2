"""The private panel of a figure's orders."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.encounter.screens import report
from bot.ui.screen import Button, Control, Form, Option, Row, Screen, TextBox, menus
from bot.ui.words import esc, percent, signed, track
from poltroon.aacs.orders import AIDS, Act, Action
from poltroon.aacs.prospects import Prospect
from poltroon.aacs.view import FigureView, View
from poltroon.rulebook import EncounterRules

MAX_SPEECH = 200


@dataclass(frozen=True)
class Picks:
    """What a panel has picked so far, as short tokens that fit a custom id."""

    figure: str = ""
    target: str = ""
    weapon: str = ""

    @property
    def args(self) -> tuple[str, str, str]:
        return self.figure, self.target, self.weapon


@dataclass(frozen=True, kw_only=True)
class Panel:
    view: View
    control: Control
    rules: EncounterRules
    figure: FigureView
    picks: Picks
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
        case "help":
            return f"{figure} will help {target} to recover."
        case "heal":
            return f"{figure} will heal {target} with {esc(order.weapon or '')}."
        case "attack" | "flank" | "infiltrate":
            verb = "attack" if order.action == "attack" else f"{order.action}, then attack"
            weapon = f" with {esc(order.weapon)}" if order.weapon else ""
            return f"{figure} will {verb} {target or 'the first free foe'}{weapon}."


def odds(prospect: Prospect | None) -> str:
    return (
        f"{percent(prospect.chance)} to hit with {prospect.weapon}" if prospect else "out of reach"
    )


def panel_screen(panel: Panel) -> Screen:
    figure, control, picks = panel.figure, panel.control, panel.picks
    targets = [
        Option(f"{foe.name} · {report.health(foe)}", token, _about(foe, hit), token == picks.target)
        for token, foe, hit in panel.targets
    ]
    rows: list[Row] = [*menus("Target", control.to("pick", "target", *picks.args), targets)]
    if len(panel.weapons) > 1:
        weapons = [
            Option(name, token, odds(prospect), token == picks.weapon)
            for token, name, prospect in panel.weapons
        ]
        rows += menus(
            "Weapon: the best in reach", control.to("pick", "weapon", *picks.args), weapons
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
    aimed = [prospect for token, _, prospect in panel.targets if token == panel.picks.target]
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
    labels: dict[Action, str] = {
        "attack": "Attack",
        "flank": f"Flank {percent(panel.flank)}",
        "infiltrate": f"Infiltrate {percent(panel.infiltrate)}",
        "evade": "Evade",
    }
    acts = {action: panel.control.to("act", action, *panel.picks.args) for action in panel.actions}
    buttons = [Button(labels.pop("attack"), acts["attack"], "primary")]
    buttons += [Button(label, acts[action]) for action, label in labels.items() if action in acts]
    if set(AIDS) & set(panel.actions):
        buttons.append(Button("Help a friend…", panel.control.to("aid", panel.picks.figure)))
    return tuple(buttons)


def _other_buttons(panel: Panel) -> tuple[Button, ...]:
    control, figure = panel.control, panel.picks.figure
    protected = panel.figure.role == "protected"
    cover = control.to("cover", int(not protected), *panel.picks.args)
    buttons = [
        Button("Stand guard" if protected else "Be protected", cover),
        Button("Say…", control.to("write", "say", *panel.picks.args)),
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
    field = TextBox("text", label, hint=hint, most=MAX_SPEECH, required=True, paragraph=True)
    return Form(title, control, (field,))
