"""Characters and monsters: cards, lists, the form, and what an import understood."""

from collections.abc import Collection, Mapping, Sequence

from bot.text.screen import Control, Form, Input, Screen
from bot.text.words import count, esc
from poltroon.aacs.kit import kit_for
from poltroon.aacs.sheet import CHARACTERISTICS, UPP_DIGITS, Sheet, refit, skills_as_typed
from poltroon.errors import BadInput
from poltroon.names import MAX_NAME
from poltroon.profile import Profile
from poltroon.rulebook import RANGES, Rulebook


def gear(sheet: Sheet) -> str:
    return ", ".join([*sheet.weapons, *([] if sheet.armour == "none" else [sheet.armour])])


def summary(sheet: Sheet) -> str:
    parts = [
        f"**{esc(sheet.name)}** {sheet.upp}",
        esc(skills_as_typed(sheet.skills)),
        esc(gear(sheet)),
    ]
    return " · ".join(filter(None, parts))


def card(profile: Profile, rules: Rulebook, remark: str = "") -> Screen:
    sheet = profile.sheet
    stats = (
        f"{name} {UPP_DIGITS.index(digit)}"
        for name, digit in zip(CHARACTERISTICS, sheet.upp, strict=True)
    )
    lines = [esc(profile.about)] if profile.about else []
    lines += [
        f"**{sheet.upp}** {', '.join(stats)}",
        f"Skills: {esc(skills_as_typed(sheet.skills)) or 'none'}",
    ]
    try:
        lines += _fighting(refit(rules, sheet), rules)
    except BadInput as error:
        lines.append(f"⚠ {esc(str(error))}")
    lines += [f"Wounds: {profile.wounds}. `/rest` heals them."] if profile.wounds else []
    lines += [f"In a duel: {esc(profile.duel)}"] if profile.duel else []
    lines += [f"Temper {profile.temper}"] if profile.temper else []
    lines += [f"Doctrine {profile.doctrine}"] if profile.doctrine else []
    if profile.threat:
        lines.append(f"Threat {profile.threat:g}: it is a match for that many Soldiers.")
    return Screen(esc(sheet.name), tuple(lines), remark)


def _fighting(sheet: Sheet, rules: Rulebook) -> list[str]:
    kit = kit_for(rules, sheet, {})
    lines = [f"Health {kit.stamina}. Armour: {esc(sheet.armour)}, soaks {kit.soak}."]
    for name, arm in kit.arms.items():
        best = max(arm.scores, key=arm.scores.__getitem__, default=0)
        where = f"best at {RANGES[best - 1]} range" if best else "reaches nothing"
        uses = f", {count(arm.weapon.uses, 'use')}" if arm.weapon.uses else ""
        lines.append(f"**{esc(name)}** {arm.weapon.damage}, {where}{uses}")
    return lines + [f"**{esc(name)}** heals {rules.remedies[name].heals}" for name in kit.remedies]


def understood(
    profiles: Sequence[Profile], warnings: Sequence[str], replacing: Collection[str] = ()
) -> list[str]:
    lines = [f"⚠ {esc(warning)}" for warning in warnings] + [""] * bool(warnings)
    return lines + [
        summary(profile.sheet)
        + (f" · duel: {esc(profile.duel)}" if profile.duel else "")
        + " (replaces the saved one)" * (profile.name in replacing)
        for profile in profiles
    ]


def form_values(profile: Profile, monster: bool) -> dict[str, str]:
    sheet = profile.sheet
    return {
        "name": sheet.name,
        "upp": sheet.upp,
        "skills": skills_as_typed(sheet.skills),
        "gear": gear(sheet),
        "extra": " ".join(filter(None, (profile.temper, profile.doctrine)))
        if monster
        else profile.duel,
    }


def sheet_form(control: Control, values: Mapping[str, str], monster: bool) -> Form:
    def field(key: str, label: str, hint: str, most: int) -> Input:
        return Input(key, label, values.get(key, "")[:most], hint, most, required=key == "name")

    extra = (
        ("Temper and doctrine", "berserk reckless")
        if monster
        else ("In a duel", "str=6 hero tough")
    )
    inputs = (
        field("name", "Name", "", MAX_NAME),
        field("upp", "UPP: STR DEX END INT EDU SOC, or “roll”", "8A7766", 20),
        field("skills", "Skills", "sword-2, tactics-1", 4000),
        field("gear", "Weapons and armour", "sword, dagger, mail", 500),
        field("extra", *extra, 200),
    )
    return Form("Monster" if monster else "Character", control, inputs)


def paste_form(control: Control) -> Form:
    hint = "Aldric 9A8776 Sword-2, Tactics-1"
    sheets = Input("text", "Sheets, or rows from a spreadsheet", "", hint, 4000, True, True)
    return Form("Paste characters", control, (sheets,))
