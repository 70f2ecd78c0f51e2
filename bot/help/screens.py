"""Help, a rule's page, the bestiary and a roll."""

from collections.abc import Iterable

from bot.help.lessons import TOPICS, lesson
from bot.ui.screen import Control, Menu, Option, Screen, note
from bot.ui.words import esc, signed
from poltroon.dice import Formula
from poltroon.profile import Profile
from poltroon.rulebook import Rulebook


def _topic_menu() -> Menu:
    options = tuple(Option(topic.capitalize(), topic) for topic in TOPICS)
    return Menu("Explain a rule…", Control("rules"), options)


def lesson_screen(topic: str, rules: Rulebook) -> Screen:
    lines = lesson(topic, rules)
    footer = "◆ marks Poltroon's own rulings." if any("◆" in line for line in lines) else ""
    return Screen(esc(topic.capitalize()), tuple(lines), footer=footer, rows=(_topic_menu(),))


def help_screen() -> Screen:
    lines = (
        "I run the fight. You need not know the rules.",
        "",
        "**Your first duel**",
        "1. `/duel opponent:` someone.",
        "2. They press **Accept**. Watch.",
        "",
        "**Your first encounter**",
        "1. `/encounter start foes: 3 goblins`",
        "2. Everyone presses **Join**; you press **Begin**.",
        "3. The leader picks a move. The first button is my suggestion.",
        "4. Everyone presses **Attack**, or **Orders…** for more. Repeat.",
        "",
        "`/character` brings your own figure, and `/gm` has the GM's tools.",
    )
    return Screen("Poltroon", lines, rows=(_topic_menu(),))


def bestiary_screen(known: Iterable[Profile]) -> Screen:
    lines = tuple(
        f"**{esc(p.name)}** · {f'{p.threat:g}' if p.threat else 'your own'} ·"
        f" {esc(p.about) or p.sheet.upp}"
        for p in sorted(known, key=lambda profile: profile.threat or 0)
    )
    footer = "The number is its threat: how many Soldiers it is a match for. Give name: for more."
    return Screen("Bestiary", lines, footer=footer)


def roll_screen(formula: Formula, dice: list[int], reason: str | None) -> Screen:
    working = "+".join(map(str, dice)) + (f" {signed(formula.bonus)}" if formula.bonus else "")
    why = f"{esc(reason)}: " if reason else ""
    return note(f"{why}{formula} 🎲 {working} = **{sum(dice) + formula.bonus}**")
