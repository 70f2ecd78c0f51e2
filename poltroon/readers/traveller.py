"""Characters as Traveller players write them: a name, a UPP, and skills somewhere near.

A line with a UPP starts a character, as does a `Name:` label. Later lines add what can be
recognised, and the rest (careers, cash, cargo) is passed over.
"""

import re
from collections.abc import Iterator

from poltroon.aacs.sheet import AVERAGE_UPP
from poltroon.errors import Ambiguous, BadInput
from poltroon.names import MAX_NAME, clean, fold, squash
from poltroon.readers.entries import (
    MAX_LINE,
    RawFigure,
    find_skills,
    parse_skills,
    split_attacks,
    split_list,
)
from poltroon.readers.tables import MAX_ROWS, STATS, stat_digit
from poltroon.rulebook import Rulebook, weapons_with_abilities

MAX_LINES = 4 * MAX_ROWS

_UPP = re.compile(r"(?<![\w.$-])([0-9A-HJ-NP-Z]{6})(?:-[0-9A-Z])?(?![\w-]|[.,]\d)", re.IGNORECASE)
_LABELS = r"name|upp|skills?|weapons?|armou?r|equipment|gear|possessions|duel|abilities|attacks"
_LABEL = re.compile(rf"\b({_LABELS})\s*:", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"[^\W\d_][\w ]{0,24}:(?!\s*[+-]?\d\s*(?:,|$))")
_STAT = re.compile(
    r"\b(str(?:ength)?|dex(?:terity)?|end(?:urance)?|int(?:elligence|ellect)?|edu(?:cation)?"
    r"|soc(?:ial(?: standing)?)?)\b\s*[:=]?\s*(\d{1,2}|[A-F])\b",
    re.IGNORECASE,
)
_BIOGRAPHY = re.compile(
    r"\b\d+ ?(?:yrs?|years?)\b\.?(?: old)?|\((?:[mf]|male|female)\)"
    r"|\bage\b:?\s*\d+|\(?\b\d+\s*terms?\b\)?|\b(?:terms?|rank)\b:?\s*\d+|\[\w\]"
    r"|\bm?cr\.?\s?\d[\d,.]*|\b\d[\d,.]*\s*(?:credits?|cr)\b|\(x\d+\)",
    re.IGNORECASE,
)
_HYPHENED_SKILL = re.compile(r"(?:[^\W\d_]|\)) ?[-–—−] ?\d(?!\w)")
# Words that make a number something other than a UPP.
_BEFORE_MONEY = re.compile(r"\b(?:cr|credits?|cash|money|funds|debt|pension|savings)\W*$", re.I)
_MONEY = re.compile(r"cr\d|\d+\s*(?:cr|credits?)\b", re.IGNORECASE)
_NEARLY_A_UPP = re.compile(r"\S\s+(?=(?:[A-Z]{0,4}\d){3})[0-9A-Z]{5,7}(?:\s|$)")
_COLON_FIELDS = re.compile(r"([^:]*(?::[^:]*){1,5}?)(?::[MF])?(:[0-9A-F]{6}(?:-\w)?:.*)")
_NOT_SKILLS = {"age", "term", "terms", "rank", "tl", "psi", "page", "level", "year", "session"}


def text_figures(text: str, rules: Rulebook, warnings: list[str]) -> Iterator[RawFigure]:
    lines = text.split("\n")
    if len(lines) > MAX_LINES:
        raise BadInput(f"The text has more than {MAX_LINES} lines. Split it.")
    reader = _Reader(rules, warnings)
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > MAX_LINE:
                raise BadInput(f"it is over {MAX_LINE} characters long. Break it up.")
            reader.read(f"Line {number}", line)
        except BadInput as error:
            raise BadInput(f"Line {number}: {error}") from None
        while len(reader.figures) > 1:
            yield reader.figures.pop(0)
    yield from reader.figures


def _find_upp(line: str) -> re.Match[str] | None:
    for match in _UPP.finditer(line):
        code, before, after = match[1], line[: match.start()][-40:], line[match.end() :][:20]
        digits = sum(char.isdigit() for char in code)
        hexadecimal = re.fullmatch("[0-9A-Fa-f]{6}", code)
        looks_right = digits >= 3 or (hexadecimal and digits) or (hexadecimal and code.isupper())
        if looks_right and not (_BEFORE_MONEY.search(before) or _MONEY.match(code + after)):
            return match
    return None


def _is_only_skills(line: str) -> bool:
    skills, rest = find_skills(line)
    return bool(skills) and not rest.strip(" \t,;.") and not _BIOGRAPHY.search(line)


class _Reader:
    def __init__(self, rules: Rulebook, warnings: list[str]) -> None:
        self.rules, self.warnings = rules, warnings
        self.figures: list[RawFigure] = []
        self.has_upp = False
        self.heading = ""  # the last line that might be a name
        self.list_label = ""  # a label whose items follow on lines of their own
        self.in_block = False  # no blank line since the current figure's last line

    def read(self, where: str, raw: str) -> None:
        raw = re.sub(" {4,}", "   ", raw)  # a wide gap means the same, however wide
        if record := _COLON_FIELDS.fullmatch(raw):
            raw = record[1].replace(":", " ") + record[2].replace(":", "\t")
        # Markdown and chat add bullets, stars and quote marks.
        line = re.sub(r"^[\s>#•*-]*(?:\d{1,3}[.)] )?|\*\*|__|`", "", raw).strip()
        if not line:
            self.list_label, self.in_block = "", False
            return
        lead, *labelled = _LABEL.split(line)
        if labelled and squash(labelled[0]) == "upp" and lead.strip():
            self._start(where, lead)
        elif lead.strip():
            self._unlabelled(where, lead)
        for label, value in zip(labelled[::2], labelled[1::2], strict=True):
            self._labelled(where, label.lower().removesuffix("s"), value.strip(" \t,;|"))

    def _start(self, where: str, name: str) -> RawFigure:
        # A wide gap ends the name: what follows is another column.
        name = re.split(r"\t|\s{3,}", _BIOGRAPHY.sub("\t", name).strip(" \t,;:|(["))[0]
        words = name.strip(" ,;:|([-–—").split()
        whole = " ".join(words)
        while len(words) > 1 and len(" ".join(words)) > MAX_NAME:
            del words[0]  # ranks and titles come first
        if (name := " ".join(words)) != whole:
            self.warnings.append(f"{where}: “{clean(whole)[:80]}” is too long, so it is “{name}”.")
        self.figures.append(RawFigure(where, name))
        self.has_upp, self.heading, self.list_label, self.in_block = False, "", "", True
        return self.figures[-1]

    def _awaiting_upp(self, where: str) -> RawFigure:
        if self.figures and not self.has_upp:
            return self.figures[-1]
        if not self.heading:
            raise Ambiguous("these characteristics have no name. Put one before them.")
        return self._start(where, self.heading)

    def _labelled(self, where: str, label: str, value: str) -> None:
        if label == "name":
            if _find_upp(value):
                self._unlabelled(where, value)
            else:
                self._start(where, re.split(r"\s\w+:", value)[0])
        elif label == "upp":
            match = _UPP.search(value)
            self._awaiting_upp(where).upp = match[1] if match else value
            self.has_upp = True
            self._details(value[match.end() :] if match else "")
        elif self.figures:
            self._list(label, value)
            self.list_label = label if not value or label == "skill" else ""

    def _list(self, label: str, value: str) -> None:
        figure = self.figures[-1]
        if label == "skill":
            figure.skills += parse_skills(value)
        elif label == "weapon":
            figure.weapons += split_list(value)
        elif label.startswith("armo"):
            figure.armour = value or figure.armour
        elif label.startswith("abilit"):
            figure.abilities += split_list(value)
        elif label == "attack":
            figure.attacks += split_attacks(value)
        elif label == "duel":
            figure.details["duel"] = value
        else:
            self._belongings(value)

    def _unlabelled(self, where: str, line: str) -> None:
        other_label = _OTHER_LABEL.match(line)
        match = _find_upp(line)
        # `Aldric: 9A8776` is a character, but `Homeworld: Regina A78889` is not.
        if match and not (other_label and line[other_label.end() : match.start()].strip()):
            name = re.sub(r"(?i)\bupp\W*$", "", line[: match.start()]).strip(" \t,;:|([")
            figure = self._start(where, name) if name else self._awaiting_upp(where)
            figure.upp, self.has_upp = match[1], True
            self._details(line[match.end() :])
        elif (stats := _STAT.findall(line)) and _STAT.match(line):
            self._characteristics(where, stats)
        elif other_label:
            self.list_label = ""
        elif self.list_label and (self.list_label != "skill" or _is_only_skills(line)):
            self._list(self.list_label, line)
        else:
            self._loose(where, line)

    def _characteristics(self, where: str, stats: list[tuple[str, str]]) -> None:
        starts_anew = stats[0][0].lower().startswith("str") and (self.heading or not self.has_upp)
        figure = self._awaiting_upp(where) if starts_anew or not self.figures else self.figures[-1]
        digits = list(figure.upp if len(figure.upp) == len(STATS) else AVERAGE_UPP)
        for stat, value in stats:
            digits[STATS.index(stat[:3].lower())] = stat_digit(stat[:3], value)
        figure.upp, self.has_upp = "".join(digits), True

    def _loose(self, where: str, line: str) -> None:
        might_start_one = not self.in_block or _HYPHENED_SKILL.search(line)
        if might_start_one and _NEARLY_A_UPP.search(_BIOGRAPHY.sub("", line)):
            raise Ambiguous(
                f"“{clean(line)[:60]}” seems to hold a mistyped UPP. A UPP has six digits."
            )
        could_be_a_name = fold(line) in weapons_with_abilities()  # such as Mark
        if self.figures and not could_be_a_name and self._details(line):
            self.heading = ""
        elif not (self.in_block and self.heading):
            self.heading = line
        self.in_block = True

    def _details(self, text: str) -> bool:
        """Add skills and belongings to the current figure. Returns whether there were any."""
        text = _BIOGRAPHY.sub(",", text)
        found = False
        for part in re.split(r"[\t|]", text):
            skills, rest = find_skills(part)
            skills = [skill for skill in skills if squash(skill[0]) not in _NOT_SKILLS]
            # `Sword 2` is a skill, but `Chapter 2` is not: a list needs one sure sign.
            if _HYPHENED_SKILL.search(part) or any(
                self.rules.lookup("skills", s) for s, _ in skills
            ):
                self.figures[-1].skills += skills
                found = True
            found |= self._belongings(rest)
        return found

    def _belongings(self, text: str) -> bool:
        """Pick weapons and armour out of a list of anything."""
        figure, found = self.figures[-1], False
        for item in split_list(text):
            bare = re.sub(r"\s*\([^()]*\)", "", item)
            words = [bare] if self._is_equipment(bare) else bare.split()
            if all(map(self._is_equipment, words)):
                for word in words:
                    found = True
                    if self.rules.lookup("weapons", word):
                        figure.weapons.append(word)
                    else:
                        figure.armour = figure.armour or word
        return found

    def _is_equipment(self, text: str) -> bool:
        return bool(self.rules.lookup("weapons", text) or self.rules.lookup("armour", text))
