"""From a stat block to a sheet. docs/files.md states the method."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from poltroon.aacs.orders import DoctrineName, Temper
from poltroon.errors import BadInput
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import UPP_DIGITS, characteristic_modifier, make_sheet
from poltroon.readers.lists import OUTSIDE_BRACKETS, split_items
from poltroon.readers.old_school.armour import ArmourScale, armour_for
from poltroon.readers.old_school.attacks import attacks_for
from poltroon.readers.old_school.blows import ListedAttack, blows_of
from poltroon.readers.old_school.powers import DENIAL, ability_in, ability_of_kind, rider_in
from poltroon.rulebook.book import Rulebook
from poltroon.text.names import MAX_NAME, clean

POINTS_A_DIE = 4.5
LONGEST_VALUE = 300
_LABELS = {"ac": "AC", "hd": "HD", "attacks": "Att", "damage": "Dam", "movement": "MV"}
_LABELS |= {"morale": "ML", "special": "Special:"}


@dataclass(frozen=True, slots=True)
class Origin:
    source: str
    caveats: tuple[str, ...]  # what was not carried over, or is a guess
    is_armour_assumed: bool


def convert(
    rules: Rulebook, name: str, block: Mapping[str, str], direction: ArmourScale
) -> tuple[Profile, Origin]:
    if long := [key for key, value in block.items() if len(value) > LONGEST_VALUE]:
        raise BadInput(f"Its {_LABELS[long[0]]} is over {LONGEST_VALUE} characters. Shorten it.")
    source = ", ".join(f"{label} {block[key]}" for key, label in _LABELS.items() if key in block)
    caveats: list[str] = []
    block = _without_afterthoughts(block)
    hit_dice = _hit_dice(block.get("hd", ""), caveats)
    armour, is_assumed = armour_for(block.get("ac", ""), direction)
    if not armour:
        caveats.append("its armour class, which is no number")
    if is_assumed:
        caveats.append(f"AC is taken as {direction}")
    blows, lost = blows_of(block.get("attacks", ""), block.get("damage", ""))
    abilities = _abilities(name, block, blows, caveats)
    attacks = attacks_for(rules, blows, name, hit_dice, caveats)
    powers = len(abilities) + sum(bool(blow.rider) or "breath" in blow.name for blow in blows)
    if block["hd"].partition(" ")[0].count("*") > powers:
        caveats.append("the special powers that * stands for")
    upp, skills = _physique(hit_dice, " ".join(attacks).split())
    sheet = make_sheet(
        rules,
        _fitted(name, caveats),
        upp,
        skills,
        armour=armour or "none",
        abilities=abilities,
        attacks=attacks,
    )
    temper, doctrine = _manner(block.get("morale", ""), caveats)
    origin = Origin(source, tuple(dict.fromkeys(filter(None, caveats + lost))), is_assumed)
    return Profile(sheet, temper=temper, doctrine=doctrine), origin


def _without_afterthoughts(block: Mapping[str, str]) -> dict[str, str]:
    """What follows a number with no label of its own: `ML 10, regenerates`."""
    tidy = dict(block)
    for key in (key for key in ("ac", "hd", "morale") if key in block):
        tidy[key], *rest = re.split(rf"[,;.] (?=[^\W\d]){OUTSIDE_BRACKETS}", block[key], maxsplit=1)
        for text in rest:
            to = "attacks" if re.search(r"\dd\d", text) and "attacks" not in tidy else "special"
            tidy[to] = "; ".join(filter(None, (tidy.get(to), text)))
    return tidy


def _fitted(name: str, caveats: list[str]) -> str:
    short = name = clean(name)
    if len(short) > MAX_NAME:
        short = re.sub(r" ?\([^()]*\)", "", name)[:MAX_NAME].strip(" ,")
        caveats.append(f"its full name, {name[:80]}")
    return short


def _hit_dice(text: str, caveats: list[str]) -> float:
    plain = re.sub(r"^\W*(?:hd\b)?\W*", "", text.lower().replace("½", "1/2").replace("¼", "1/4"))
    if re.search(r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\b|\d{4}", plain):
        raise BadInput(f"Its hit dice have been turned into a date, {text}. Format them as text.")
    if re.match(r"[\d/+*-]*[\d*](?: \(\+\d+\))? +\d", plain):
        raise BadInput(
            "It is several monsters side by side. Give each a block or a row of its own."
        )
    if part := re.match(r"1/([2-8])", plain):
        return 1 / int(part[1])
    if rolled := re.match(r"(\d{1,2})d(\d{1,2})", plain):
        return int(rolled[1]) * (int(rolled[2]) + 1) / 2 / POINTS_A_DIE
    if points := re.match(r"(?:\d+ ?- ?)?(\d{1,3}) ?(?:hp|hit points?)", plain):
        return int(points[1]) / POINTS_A_DIE
    if re.match(r"1\** ?[-–−] ?1\b", plain):
        return 1 - 1 / POINTS_A_DIE
    found = re.match(r"(\d{1,3}(?:\.\d+)?)\**(?: ?\+ ?(\d{1,2}))?", plain)
    if not found:
        raise BadInput(f"Its hit dice, “{clean(text)[:40]}”, are no number. Give one, such as 3+1.")
    if re.match(r"[^\d]*(?:to|or|[-–,]) ?\d", re.sub(r"\([^()]*\)", "", plain[found.end() :])):
        caveats.append("any but the first of its sizes")
    return float(found[1]) + int(found[2] or 0) / POINTS_A_DIE


def _physique(hit_dice: float, attack_words: list[str]) -> tuple[str, list[tuple[str, int]]]:
    """Anything under one hit die is less than a man, and far weaker."""
    if hit_dice < 1:
        health = round(3 + 7 * hit_dice)
        to_hit = -2
    else:
        health = round(15 + 4 * hit_dice**0.8)
        to_hit = 1 + int(math.log2(hit_dice) * 0.8)
    most = len(UPP_DIGITS) - 1
    strength = min(max(health // 2, 1), 3 * (to_hit + 2) + 2, most)
    scores = strength, 7, min(health - strength, most), 6, 3, 3
    skills = [("melee", to_hit - characteristic_modifier(strength))]
    for kind, skill in (("missile", "missile"), ("spell", "magic")):
        if to_hit > 1 and kind in attack_words:
            skills.append((skill, min(to_hit - 1, 3)))
    return "".join(UPP_DIGITS[score] for score in scores), skills


def _abilities(
    name: str, block: Mapping[str, str], blows: list[ListedAttack], caveats: list[str]
) -> list[str]:
    """A power of its blows that is listed apart from them goes to the last."""
    found = [ability_in(block.get("ac", ""))]
    movement = block.get("movement", "").lower()
    speeds = [int(speed) for speed in re.findall(r"(?<![\d(])\d{1,4}", movement)]
    if flight := re.search(
        r"fly\w*\W{0,3}(\d{1,4})|(\d{1,4})\W{0,2}(?:\([^()]*\) ?)?\(?fl[yi]", movement
    ):
        found.append("flying" if int(flight[1] or flight[2]) >= max(speeds[:1], default=0) else "")
    caveats += re.findall(r"swim|burrow|climb" + ("" if "flying" in found else "|fly"), movement)
    for power in _powers(block.get("special", "")):
        if ability := ability_in(power):
            found.append(ability)
        elif rider_in(power) and not any(blow.rider == rider_in(power) for blow in blows):
            blows[-1].words.append(power.lower())
        elif not rider_in(power):
            caveats.append(power)
    usual = ability_of_kind(name)
    if usual and usual not in found:
        found.append(usual)
        caveats.append(f"“{usual}” is a guess from its name")
    return list(dict.fromkeys(filter(None, found)))


def _powers(special: str) -> Iterator[str]:
    """`immune to sleep, poison and fire` is one."""
    for clause in re.split(r"[;.] ", special):
        denial = DENIAL.search(clause)
        start = clause.rfind(",", 0, denial.start()) + 1 if denial else len(clause)
        yield from split_items(clause[:start]) + split_items(clause[start:], "\n")


def _manner(text: str, caveats: list[str]) -> tuple[Temper, DoctrineName]:
    found = re.search(r"\d{1,3}", text)
    if not found or int(found[0]) > 12:
        if text:
            caveats.append(f"morale {text}")
        return "steady", "tactician"
    morale = int(found[0])
    if morale == 12:
        return "fearless", "tactician"
    if morale >= 10:
        return "berserk", "tactician"
    return "steady", "wary" if morale <= 7 else "tactician"
