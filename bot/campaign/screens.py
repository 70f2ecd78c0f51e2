"""A campaign's messages: cards, lists and forms."""

from collections.abc import Mapping, Sequence

from bot.ui.abilities import best_ranges, describe_blow, describe_effect, describe_limits
from bot.ui.screen import Button, Control, Form, Option, Picker, Screen, TextBox, shorten
from bot.ui.words import called, count, esc, listed
from poltroon.aacs.stats import stats_for
from poltroon.errors import BadInput
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import CHARACTERISTICS, UPP_DIGITS, Sheet, refit, skills_as_typed
from poltroon.readers.gear import gear_as_typed
from poltroon.rulebook.book import Rulebook
from poltroon.text.names import MAX_NAME
from storage.campaigns import CampaignRow

_GEAR_HINT = "sword, mail, flying, bite 2d6 x2 poisoned"


def summary(sheet: Sheet) -> str:
    details = filter(None, (skills_as_typed(sheet.skills), gear_as_typed(sheet)))
    return " · ".join([f"**{esc(sheet.name)}** {sheet.upp}", *map(esc, details)])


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
    if profile.wounds:
        cure = "Dead: only a GM can raise them." if profile.is_dead else "`/rest` heals them."
        lines.append(f"Wounds: {profile.wounds}. {cure}")
    lines += [f"In a duel: {esc(profile.duel)}"] if profile.duel else []
    lines += [f"Temper {profile.temper}"] if profile.temper else []
    lines += [f"Doctrine {profile.doctrine}"] if profile.doctrine else []
    if profile.threat:
        lines.append(f"Threat {profile.threat:g}: it is a match for that many Soldiers.")
    return Screen(esc(sheet.name), tuple(lines), content=remark)


def _fighting(sheet: Sheet, rules: Rulebook) -> list[str]:
    stats = stats_for(rules, sheet)
    lines = [f"Health {stats.stamina}. Armour: {esc(sheet.armour)}, soaks {stats.defence.soak}."]
    for name, weapon in stats.weapons.items():
        entry = weapon.entry
        facts = filter(None, (describe_blow(entry), best_ranges(entry), describe_limits(entry)))
        lines.append(f"**{esc(name)}** {'special: ' if entry.special else ''}{', '.join(facts)}")
    for name in stats.remedies:
        uses = count(stats.build.uses[name], "use")
        lines.append(f"**{esc(name)}** heals {rules.remedies[name].heals}, {uses}")
    return lines + [
        f"**{esc(name)}** {describe_effect(rules.effects[name], is_ability=True)}"
        for name in sheet.abilities
    ]


def form_values(profile: Profile, monster: bool) -> dict[str, str]:
    sheet, manner = profile.sheet, " ".join(filter(None, (profile.temper, profile.doctrine)))
    values = {"name": sheet.name, "upp": sheet.upp, "skills": skills_as_typed(sheet.skills)}
    return values | {"gear": gear_as_typed(sheet), "extra": manner if monster else profile.duel}


def sheet_form(control: Control, values: Mapping[str, str], monster: bool) -> Form:
    def field(key: str, label: str, hint: str, most: int) -> TextBox:
        return TextBox(
            key, label, values.get(key, "")[:most], hint, most, key == "name", key == "gear"
        )

    manner, duel = ("Temper and doctrine", "berserk reckless"), ("In a duel", "str=6 hero tough")
    if offered := values.get("offered"):
        duel = "In a duel (or “sheet”, for these)", offered
    boxes = (
        field("name", "Name", "", MAX_NAME),
        field("upp", "UPP: STR DEX END INT EDU SOC, or “roll”", "8A7766", 20),
        field("skills", "Skills", "sword-2, tactics-1", 4000),
        field("gear", "Weapons, armour, abilities and own attacks", _GEAR_HINT, 2000),
        field("extra", *(manner if monster else duel), 200),
    )
    return Form("Monster" if monster else "Character", control, boxes)


def roster_screen(kind: str, saved: Sequence[tuple[Profile, bool]]) -> Screen:
    lines = tuple(
        ("★ " if active else "")
        + shorten(summary(profile.sheet), 300)
        + (f" · {count(profile.wounds, 'wound')}" if profile.wounds else "")
        + (", dead" if profile.is_dead else "")
        for profile, active in saved
    ) or (f"None yet. Use `/{kind} create` or `/{kind} import`.",)
    footer = "★ is the active one." if kind == "character" else ""
    return Screen(f"{kind.capitalize()}s", lines, footer=footer)


def house_rules_screen(changed: Sequence[str]) -> Screen:
    usual = "None: this campaign plays the default rulebook. `/houserules set` changes it."
    adding = tuple(
        Button(f"Add {what}…", Control().to("rule-ask", kind))
        for what, kind in (("a weapon", "weapon"), ("an effect", "effect"))
    )
    return Screen(
        "House rules",
        tuple(esc(shorten(line, 300)) for line in changed) or (usual,),
        rows=(adding,),
    )


def entry_form(kind: str) -> Form:
    control = Control().to("rule-add", kind)
    if kind == "weapon":
        return Form(
            "A weapon",
            control,
            (
                TextBox(
                    "text",
                    "Its name, dice and words (/rules homebrew)",
                    "",
                    "whip 1d6+1 reach held",
                    150,
                    True,
                ),
                TextBox(
                    "range", "Modifiers from close to very long, if wanted", "", "0 0 +1 - - -", 40
                ),
            ),
        )
    flags = (
        ("helpless", "It cannot act"),
        ("wakes", "Harm ends it"),
        ("grit", "It survives one fall"),
    )
    saves = tuple(Option(name, name) for name in CHARACTERISTICS[:4])
    hint = "attack -2, exposed +1, damage 1d6, rounds 2, heals 3, resists fire, immune poisoned"
    return Form(
        "An effect",
        control,
        (
            TextBox("name", "Its name", "", "dazed", MAX_NAME, True),
            TextBox("text", "What it does", "", hint, 200, paragraph=True),
            Picker(
                "flags",
                "And",
                tuple(Option(text, key) for key, text in flags),
                many=True,
                required=False,
            ),
            Picker("save", "The save that ends it", saves, required=False),
        ),
    )


def changes(old: Profile | None, new: Profile) -> str:
    """What an edit did to a sheet."""

    def parts(profile: Profile) -> list[str]:
        sheet = profile.sheet
        whole = [
            sheet.name,
            sheet.upp,
            skills_as_typed(sheet.skills),
            gear_as_typed(sheet),
            profile.duel,
        ]
        return list(filter(None, ", ".join(whole).split(", ")))

    before, after = parts(old) if old else [], parts(new)
    gained, lost = (
        [p for p in one if p not in other] for one, other in ((after, before), (before, after))
    )
    told = [
        f"{word} {esc(', '.join(found))}"
        for word, found in (("now", gained), ("no longer", lost))
        if found
    ]
    return "; ".join(told)


def campaigns_screen(
    here: CampaignRow, known: Mapping[str, CampaignRow], names: Mapping[int, str]
) -> Screen:
    lines = []
    for name, campaign in known.items():
        tags = ["this channel's"] if campaign.id == here.id else []
        tags += ["wounds carry"] if campaign.wounds_carry else []
        channels = " ".join(f"<#{channel}>" for channel in sorted(campaign.channels))
        lines.append(" · ".join([f"**{esc(name)}**", *tags]))
        lines.append(f"Channels: {(channels or 'none') if campaign.name else 'all the rest'}")
        lines.append(
            f"GMs: {listed(called(names, gm) for gm in sorted(campaign.gms)) or 'none named'}"
        )
    lines += [f"GM role: <@&{here.gm_role}>"] if here.gm_role else []
    return Screen("Campaigns", tuple(lines))
