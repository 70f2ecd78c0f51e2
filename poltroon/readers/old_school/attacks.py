"""A monster's blows as attacks of its own, in their short form."""

import re
from dataclasses import replace

from poltroon.dice import Formula
from poltroon.errors import BadInput
from poltroon.figures.own_attacks import own_attack
from poltroon.figures.sheet import MAX_ATTACKS
from poltroon.readers.old_school.blows import ListedAttack, is_vague
from poltroon.readers.old_school.powers import element_in, rider_in
from poltroon.rulebook.book import Rulebook

# A blow of the book's mean damage m does SCALE × m ^ CURVE here.
SCALE = 3.6
CURVE = 0.7
FLURRY = 0.4  # each of n blows is divided by n to this power, since all of them may land
MOST_BLOWS = 4
MOST_DAMAGE = 30

_BREATH = r"breath|spray|cloud|blast|flood|whirlwind|burst|explosion"
_GAZE = r"gaze|stare|wail|roar|howl|song|vocal|babbl|scream|shriek"
_MISSILE = r"rock|boulder|spit|spike|bow\b|beam|\bray|bolt|shot|\bjet|javelin|sling|shard|throw|web"
_CHARGE = r"charge|trample"


def _dice(mean: float, blows: int = 1) -> str:
    total = min(SCALE * max(mean, 0.5) ** CURVE / blows**FLURRY, MOST_DAMAGE)
    count = max(1, int(total / 3.5 + 0.15))
    return str(Formula(count, 6, round(total - 3.5 * count)))


def _is_apart(blow: ListedAttack) -> bool:
    """From the blows that the monster strikes together in a round."""
    is_a_hold = rider_in(blow.name) in ("crushed", "held")
    is_ranged = re.search(f"{_BREATH}|{_GAZE}|{_MISSILE}", blow.name)
    return bool(blow.is_alternative or is_ranged or is_a_hold or not blow.mean)


def _routine(blows: list[ListedAttack]) -> list[tuple[str, str]]:
    """One attack of their mean damage. A power that only some of them have becomes a special."""
    count = sum(blow.count for blow in blows)
    mean = sum((blow.mean or 0) * blow.count for blow in blows) / count
    names = list(dict.fromkeys(blow.name for blow in blows))
    name = " and ".join(names[:2]) if len(" and ".join(names[:2])) < 28 else names[0]
    riders = {blow.rider for blow in blows}
    struck = min(count, MOST_BLOWS)
    words = [_dice(mean * count / struck, struck), f"x{struck}" if struck > 1 else ""]
    words += [
        blows[0].rider if len(riders) == 1 else "",
        element_in(" ".join([blows[0].name, *blows[0].words])),
    ]
    found = [(name, " ".join(filter(None, words)))]
    for blow in [blow for blow in blows if blow.rider and len(riders) > 1][:1]:
        found.append((blow.name, f"{_dice(blow.mean or 1)} {blow.rider} recharge 4"))
    return found


def _single(blow: ListedAttack, monster: str, hit_dice: float, is_its_only_one: bool) -> str | None:
    said = " ".join([blow.name, *blow.words])
    limit = "" if is_its_only_one else " recharge 5"
    if re.search(_BREATH, blow.name) and (blow.mean or blow.rider or "breath" in blow.name):
        # With no dice, a breath does the monster's hit points; it is halved for the saving throw.
        mean = blow.mean or (0 if blow.rider else 4.5 * hit_dice)
        element = element_in(said) or element_in(monster)
        return f"{_dice(mean / 2) if mean else ''} spell area 3 {element} {blow.rider}{limit}"
    if not (blow.mean or blow.rider):
        return None
    if re.search(_GAZE, blow.name) and not blow.mean and blow.rider != "drain":
        return f"spell area 2 {blow.rider} recharge 4"
    words = _routine([replace(blow, mean=blow.mean or 1 + hit_dice / 2 * is_its_only_one)])[0][1]
    if re.search(_MISSILE, blow.name):
        return f"{words} missile{limit if blow.rider else ''}"
    if re.search(_CHARGE, blow.name) and not is_its_only_one:
        return f"{words} charging"
    return words + (limit if blow.rider else "")


def attacks_for(
    rules: Rulebook, blows: list[ListedAttack], monster: str, hit_dice: float, caveats: list[str]
) -> list[str]:
    """`caveats` is given whatever is guessed or lost."""
    for blow in blows:
        blow.name = "" if is_vague(blow.name) and blow.mean else blow.name
        plain = [word for word in blow.name.split() if not re.search(r"\d", word)]
        blow.name = " ".join(plain[-2:])[:24] or "strike"
    together = [blow for blow in blows if not _is_apart(blow)]
    found = _routine(together) if together else []
    count = sum(blow.count for blow in together)
    if count > MOST_BLOWS:
        caveats.append(f"its {count} blows are {MOST_BLOWS} heavier ones")
    for blow in (blow for blow in blows if blow not in together):
        if words := _single(blow, monster, hit_dice, is_its_only_one=not found):
            found.append((blow.name, words))
            if not blow.mean and "d6" in words:
                caveats.append(f"{blow.name} damage is a guess")
        elif blow.name != "none":
            caveats.append(blow.name)
    for blow in blows:
        lost = [word for word in blow.words if not (element_in(word) or rider_in(word))]
        lost += [word for word in blow.words if rider_in(word) not in ("", blow.rider)]
        caveats += lost
    if not any("d6" in words for _, words in found) and blows[0].name != "none":
        found.insert(0, ("strike", _dice(2 + hit_dice / 2)))
        caveats.append("its damage is a guess from its hit dice")
    attacks: dict[str, str] = {}
    for name, words in found:
        name = f"{rider_in(words) or 'great'} {name}"[:30] if name in attacks else name
        try:
            if len(attacks) == MAX_ATTACKS or name in attacks:
                raise BadInput(name)
            text = " ".join(f"{name} {words}".split())
            attacks.setdefault(own_attack(rules, text)[0], text)
        except BadInput:
            caveats.append(name)
    return list(attacks.values())
