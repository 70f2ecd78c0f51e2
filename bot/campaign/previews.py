"""What an import understood, and what it did not."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Self

from bot.campaign.screens import summary
from bot.ui.screen import Button, Control, Form, Screen, TextBox, shorten
from bot.ui.words import count, esc, listed
from poltroon.figures.profile import Profile
from poltroon.readers.ledger import Ledger
from poltroon.readers.old_school.armour import OTHER_WAY, ArmourScale
from poltroon.readers.old_school.conversion import Origin
from poltroon.readers.roster import Roster
from poltroon.text.names import fold

_NAMES_SHOWN = 300  # letters
_LOW_CLASS: dict[ArmourScale, str] = {"ascending": "poor", "descending": "good"}


@dataclass(frozen=True)
class Reading:
    """The figures that were read from an import. It is stored as a draft until it is saved."""

    profiles: list[Profile]
    ledger: Ledger
    origins: list[Origin | None] = field(default_factory=list)  # for each profile
    assumed: ArmourScale | None = None

    @classmethod
    def of(cls, roster: Roster, as_kinds: bool) -> Self:
        origins: list[Origin | None] = []
        for origin, group in zip(roster.origins, roster.groups, strict=True):
            origins += [origin] * (1 if as_kinds else group.count)
        profiles = roster.kinds if as_kinds else roster.profiles
        return cls(profiles, roster.ledger, origins, roster.assumed)


def assumption(direction: ArmourScale) -> str:
    return f"AC 1 to 10 is taken as {direction}, so a low one is {_LOW_CLASS[direction]} armour."


def understood(
    reading: Reading, saved: Collection[str] = (), stock: Collection[str] = ()
) -> list[str]:
    """A preview's lines, warnings first. `saved` and `stock` are names that it could replace."""
    ledger = reading.ledger
    names = [profile.name for profile in reading.profiles]
    held = set(map(fold, saved))
    alerts = [f"Left out. {cause}" for cause in ledger.left_out]
    for taken, sentence in (
        (held, "This replaces the saved {}. Any wounds stay."),
        (set(map(fold, stock)) - held, "This replaces the stock {}."),
    ):
        if replaced := [name for name in names if fold(name) in taken]:
            alerts.append(sentence.format(shorten(listed(replaced), _NAMES_SHOWN)))
    if reading.assumed:
        alerts.append(assumption(reading.assumed))
    lines = [f"⚠ {esc(alert)}" for alert in (*alerts, *ledger.warnings, *ledger.doubts)]
    if any(reading.origins):
        lines.append("Converted monsters are likenesses. `/bestiary` measures their threat.")
    if lines:
        lines.append("")
    for profile, origin in zip_longest(reading.profiles, reading.origins):
        lines.append(_figure(profile, origin))
    if ledger.passed_over:
        lines += ["", "**Passed over**", *map(esc, ledger.passed_over)]
    return lines


def _figure(profile: Profile, origin: Origin | None) -> str:
    line = summary(profile.sheet)
    if profile.duel:
        line += f" · duel: {esc(profile.duel)}"
    if not origin:
        return line
    lost = ""
    if origin.caveats:
        lost = f"\nGuessed, or not carried over: {esc('; '.join(origin.caveats))}"
    return f"{line} · {profile.temper}\nFrom: {esc(origin.source)}{lost}\n"


def paste_form(control: Control) -> Form:
    hint = "Aldric 9A8776 Sword-2\nBog Hound: AC 5, HD 3, #AT 1, D 2-8, ML 9"
    sheets = TextBox(
        "text",
        "Sheets, stat blocks or spreadsheet rows",
        hint=hint,
        most=4000,
        required=True,
        paragraph=True,
    )
    return Form("Paste figures", control, (sheets,))


def preview_screen(kind: str, reading: Reading, lines: Sequence[str], control: Control) -> Screen:
    left_out = len(reading.ledger.left_out)
    title = f"{count(len(reading.profiles), kind)} understood"
    buttons = [
        Button("Save the rest" if left_out else "Save", control.to(f"{kind}-save"), "success"),
        Button("Cancel", control.to(f"{kind}-drop")),
    ]
    if reading.assumed:
        other = OTHER_WAY[reading.assumed]
        buttons.append(Button(f"Read AC as {other}", control.to(f"{kind}-switch")))
    if left_out:
        title += f", {left_out:,} left out"
    return Screen(title, tuple(lines), footer="Nothing is saved yet.", rows=(tuple(buttons),))
