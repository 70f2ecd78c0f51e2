"""A block's attacks and damage, matched up: `2 claws, 1 bite` with `1d4 claw, 2d8 bite`."""

import re
from dataclasses import dataclass, field, replace

from poltroon.readers.old_school.powers import element_in, rider_in
from poltroon.text.english import singular

USUAL_WEAPON = 4.5  # a d8

_DAMAGE = re.compile(
    r"(?<![\w.])(?:(\d{0,2})d(\d{1,3})(?: ?([+-]) ?(\d{1,2})(?![\dd]| ?(?:hp|per|/)))?"
    r"|(\d{1,2})-(\d{1,3})|(?<![+-])(?<![+-] )(\d{1,2})"
    r"(?= ?(?:points?|pts?|hp|\+|$)))(?!\d)"
)
_COUNT = re.compile(r"(\d{0,2}d\d{1,2}|\d{1,2}(?:(?:-| to )\d{1,2})?)(?: ?[x×*](?![a-z]))?(?: |$)")
_OUTSIDE = r"(?![^()]{0,80}\))"
_JOINT = re.compile(
    r"(,? ?\bor\b|[,;]|/(?! ?r(?:ou)?n?d|touch|day)|\bplus\b|\band\b"
    # Not the bonus of `1d8 + 4 axe` or `by weapon +1`.
    r"|\+(?! ?\d+(?![\dd/]| ?hp| per))|(?<!\d)(?<!\d )\+(?= ?\d+ [a-z]))" + _OUTSIDE
)
_NONE = re.compile(r"(?:nil|none|0)(?![\w-])", re.IGNORECASE)
_REPEATED = re.compile(r"(\d*[d-]\d+(?:\+\d)?) ?\(?[x×] ?([2-9])\b\)?")
_FILLER = r"\b(?:by|per|each|the|a|an|of|to|from|damage|points?|pts?|hp|attacks?|type|as|all)\b"
_VAGUE = r"special|see (?:below|desc)|spell|^magic$|power|^none|^save\b|^die\b"


@dataclass(slots=True)
class ListedAttack:
    name: str
    count: int = 1
    mean: float | None = None  # of the book's dice
    words: list[str] = field(default_factory=list)  # what else is said of it
    is_alternative: bool = False

    @property
    def rider(self) -> str:
        return rider_in(" ".join(self.words)) or rider_in(self.name)


def _mean(found: re.Match[str]) -> float:
    count, faces, sign, bonus, low, high, fixed = found.groups()
    if faces:
        return int(count or 1) * (int(faces) + 1) / 2 + (int(sign + bonus) if sign else 0)
    return int(fixed) if fixed else (int(low) + int(high)) / 2


def _pieces(text: str) -> list[tuple[str, str]]:
    """Each with the word or mark that joins it to the one before."""
    text = re.sub(r"<[^<>]{0,20}>|[][*]|^\W*– | –\W*$", " ", text.lower()).replace("–", "-")
    # Books' tables lose their line breaks on the way to a spreadsheet.
    text = re.sub(r"(?<=[a-z]{4})or(?= \d)", " or", text)
    text = re.sub(r"(?<=[a-z]{3})(?=\d+d\d)|(?<=[a-z]{4}) (?=\d+d\d+ [a-z]{4})", ", ", text)
    text = re.sub(r"(?<=\bor)(?=\d)|(?<=\d)(?=[a-z]{5})", " ", text)
    parts = ["", *_JOINT.split(" ".join(text.split()))]
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return [
        (joint.strip(", ") or joint, part.strip(" .")) for joint, part in pairs if part.strip(" .")
    ]


def _name(text: str) -> str:
    words = re.findall(r"[^\W\d_][\w'-]*", re.sub(_FILLER, " ", re.sub(r"\(.*", "", text)))
    return " ".join(word for word in words if not re.match(r"d\d", word))


def _stems(text: str) -> set[str]:
    return {singular(word)[:4] for word in re.findall(r"[a-z]{3,}", text.replace("hooves", "hoof"))}


def _damage(text: str) -> ListedAttack:
    found = _DAMAGE.search(text)
    rest = _DAMAGE.sub(" ", text, count=1)
    blow = ListedAttack(_name(rest), mean=_mean(found) if found else None)
    blow.words = re.findall(r"\(([^()]+)\)", rest) + re.findall(r"/ ?round|per round", rest)
    if "weapon" in rest and not (found or "breath" in rest):
        blow.mean = USUAL_WEAPON + int(
            (re.findall(r"[+-] ?\d\b", rest) or ["0"])[0].replace(" ", "")
        )
    return blow


def _damages(text: str, attacks: list[ListedAttack]) -> list[ListedAttack]:
    named = {stem for blow in attacks if not is_vague(blow.name) for stem in _stems(blow.name)}
    found: list[ListedAttack] = []
    for joint, piece in _pieces(text):
        damage = _damage(piece)
        is_its_own = damage.mean and _stems(damage.name) & named and found and found[-1].name
        if found and joint in ("+", "plus", "and") and not is_its_own:
            found[-1].words.append(piece)  # 1d6 + poison bite
            if not found[-1].name:
                found[-1].name = " ".join(w for w in damage.name.split() if _stems(w) & named)
        elif not (found and joint == "or" and damage.name == "weapon" and "weap" not in named):
            found.append(damage)
    return found


def _attacks(text: str) -> list[ListedAttack]:
    blows: list[ListedAttack] = []
    for joint, piece in _pieces(text):
        counted = _COUNT.match(piece)
        rest = piece[counted.end() :] if counted else piece
        blow = ListedAttack(_name(rest), is_alternative=joint == "or")
        if counted:
            amount = _DAMAGE.match(counted[1].replace(" to ", "-"))
            blow.count = max(1, round(_mean(amount))) if amount else 1
        for inside in re.findall(r"\(([^()]+)\)", rest):
            parts = _damages(re.sub(r"^[+-]\d+, ", "", inside), [])  # after any bonus to hit
            first, *others = parts or [ListedAttack("")]
            if first.mean and not blow.mean:
                blow.mean = first.mean
                inside = first.name if first.name != "weapon" else ""
                blow.words += [*first.words, *(other.name for other in others)]
            if inside:
                blow.words.append(inside)
        if not blow.mean and "(" not in rest and (dice := re.search(r"\d*d\d.*", rest)):
            blow.mean = _damage(dice[0]).mean
        is_a_rider = blow.rider not in ("", "crushed", "frightened") or element_in(blow.name)
        if blows and joint in ("+", "plus") and is_a_rider and not (counted or blow.mean):
            blows[-1].words.append(piece)
        else:
            blows.append(blow)
    return blows


def is_vague(text: str) -> bool:
    return bool(re.search(_VAGUE, text))


def blows_of(attacks: str, damage: str) -> tuple[list[ListedAttack], list[str]]:
    """The blows, and any damage that belongs to none."""
    if _NONE.match(damage) or _NONE.match(attacks):
        return [ListedAttack("none")], [
            text for text in (attacks, damage) if not _NONE.fullmatch(text)
        ]
    damage = _REPEATED.sub(lambda found: "/".join([found[1]] * int(found[2])), damage)
    blows = _attacks(attacks) or [ListedAttack("")]
    spare = _damages(damage, blows)
    dice = [found for found in spare if found.mean]
    strokes = [
        replace(b, count=1, words=[*b.words]) for b in blows for _ in range(min(b.count, 12))
    ]
    if len(strokes) == len(dice) > len(blows) and not any(found.name for found in dice):
        blows = strokes  # 1-3/1-3/2-8
    are_alike = len(dice) > 1 and len({(found.name, found.mean) for found in dice}) == 1
    if (are_alike or re.search(r"\ball\b|, \+", damage)) and (rider := rider_in(damage)):
        for blow in blows:
            blow.words.append(rider)
    _match_by_place(_match_by_name(blows, spare), spare, is_alone=len(blows) == 1)
    for found in spare:
        if found.rider and not found.mean:
            blows[0].words.append(found.name)
    left = [found for found in spare if found.name != "weapon" and (found.mean or not found.rider)]
    return blows, [" ".join([found.name, *found.words]).strip() or "other damage" for found in left]


def _match_by_name(blows: list[ListedAttack], spare: list[ListedAttack]) -> list[ListedAttack]:
    """Returns the blows that are still to be matched."""
    damages = list(spare)
    unmatched = []
    armed = []
    for blow in blows:
        alike = [found for found in damages if _stems(found.name) & _stems(blow.name)]
        if alike:
            best = max(alike, key=lambda found: (bool(found.mean), found.name in blow.name))
            if best.name == "weapon":
                armed.append(blow)
            _apply(blow, best, spare)
        elif not blow.mean and (len(blows) == 1 or not is_vague(blow.name)):
            unmatched.append(blow)
    unnamed = [found for found in spare if found.mean and not found.name]
    for blow, found in zip(armed, unnamed[len(unmatched) :], strict=False):
        blow.mean = None  # `1d6, by weapon` gives the usual weapon's dice
        _apply(blow, found, spare)
    return unmatched


def _match_by_place(blows: list[ListedAttack], spare: list[ListedAttack], is_alone: bool) -> None:
    shared = None  # one figure can stand for all the blows that are struck together
    for blow in blows:
        fitting = (
            found
            for found in spare
            if (found.mean and (is_alone or found.name in ("", "weapon")))
            or (found.rider and not found.mean)
        )
        if found := next(fitting, None):
            _apply(blow, found, spare)
            shared = blow.mean
        elif "weapon" in blow.name and "breath" not in blow.name:
            blow.mean = USUAL_WEAPON
        elif not (blow.is_alternative or rider_in(blow.name)):
            blow.mean = shared


def _apply(blow: ListedAttack, damage: ListedAttack, spare: list[ListedAttack]) -> None:
    blow.mean = blow.mean or damage.mean
    own = _stems(blow.name)
    more = " ".join(word for word in damage.name.split() if not _stems(word) <= own | {"weap"})
    blow.words += [*damage.words, *([more] if more and blow.name else [])]
    blow.name = blow.name or damage.name
    spare[:] = [found for found in spare if found is not damage]
