"""A stat block's labelled values, on one line or many."""

import re
from collections.abc import Iterator, Sequence

from poltroon.readers.entries import Entry
from poltroon.readers.labels import meaning
from poltroon.readers.old_school.powers import is_a_power
from poltroon.readers.text.lines import Line
from poltroon.text.english import number_in_words, singular

_USED = (
    r"armou?r class|[ad]?ac|hit dic?e|hd|"
    r"(?:no\.? of |number of |# ?)?(?:attacks?(?! bonus)|atks?|atts?)"
    r"|# ?at|at|damage(?:/attack)?|dmg|dam|dg|(?-i:D)(?= \w|:)|d(?=:? \d)"
    r"|movement|move|mv|speed|morale|ml"
    r"|special(?: attacks| defen[cs]es| abilities| qualities)?"
)
_UNUSED = (
    r"hit points|hp|thac[0o]|to hit|attack bonus|b?ab|sv|saving throws?|saves?(?: as)?|alignment|al"
    r"|(?:cl|challenge level)/xp|xp|na|(?:no\.?|number) (?:appearing|enc\.?)|tt|treasure(?: type)?"
    r"|hoard class|size|frequency"
)
_LABEL = re.compile(rf"(?<![\w/#])({_USED}|{_UNUSED})(?![^\W\d])\.?\s*([:=]?)\s*", re.IGNORECASE)

_AMOUNT = r"\d{0,2}d\d{1,2}|\d{1,2}(?:-\d{1,2})?"


def _labels(text: str) -> Iterator[re.Match[str]]:
    """Not the `special` of `1d4 bite, special`, nor anything in a value's brackets."""
    outermost = None
    previous_end = -1
    for found in _LABEL.finditer(text):
        before = text[: found.start()]
        word = found[1]
        depth = before.count("(") - before.count(")")
        begins = not before.strip() or re.search(r"(?:[,;.(\[|—–]\s*|:\s+|\s\s|\t)$", before[-9:])
        after = text[found.end() :][:9]
        is_short = (word.isupper() or word[0] == "#") and (
            word != "D" or re.match(r"\d*[d-]\d", after)
        )
        is_doubtful = word.lower() in ("special", "save", "at") and before.strip() and not is_short
        is_doubtful = is_doubtful and not re.match(r"Save [A-Z]{0,2} ?\d", text[found.start() :])
        is_marked = word[0].isupper() or after[:1].isdecimal() or not before.strip()
        is_label = found[2] or is_short or (begins and is_marked and not is_doubtful)
        if is_label and (found.start() > previous_end or found[2]):
            outermost = depth if outermost is None else outermost
            if depth <= outermost:
                previous_end = found.end()
                yield found


def _until_closed(text: str) -> tuple[str, str]:
    depth = 0
    for bracket in re.finditer(r"[()]", text):
        if (depth := depth + (1 if bracket[0] == "(" else -1)) < 0:
            return text[: bracket.start()], text[bracket.end() :]
    return text, ""


def name_before_block(text: str) -> tuple[str, str, str, str]:
    """Of `In here are 3 giant rats (AC 7…`: the name, the count, other words, and the block."""
    first = next(_labels(text), None)
    if not first:
        return "", "", "", text
    lead = text[: first.start()].strip(" \t:;,.—–-|")
    block = text[first.start() :]
    after_it = ""
    if lead.endswith("["):
        lead = lead.rstrip("[ ")
        block = re.sub(r"\][.,]?$", "", block)
    elif lead.endswith("("):
        lead, (block, after_it) = lead.rstrip("( "), _until_closed(block)
    if lead.count(")") > lead.count("(") or not re.search(r"[^\W\d]{2}", lead):
        return "", "", "", text  # the end of a value from the line above
    others, name, count = _counted(re.sub(r"(?i)^name:\s*", "", lead))
    return name.title() if name.islower() else name, count, f"{others} {after_it}".strip(), block


def _counted(lead: str) -> tuple[str, str, str]:
    """Any words before the name, the name in the singular, and any fixed count."""
    if after := re.search(rf" (?:\([x×]?|[x×] ?)({_AMOUNT})\)?$", lead):
        name = lead[: after.start()] if after[1] == "1" else singular(lead[: after.start()])
        return ("", name, after[1]) if after[1].isdecimal() else (after[1], name, "")
    words = (lead := re.sub(r" ha(?:s|ve)$", "", lead)).split()
    for n in range(len(words) - 2, max(len(words) - 5, -1), -1):
        before = " ".join(words[:n])
        word = words[n]
        name = " ".join(words[n + 1 :])
        number = None if word.lower() == "the" else number_in_words(word)
        if number:
            return before, singular(name) if number > 1 else name, str(number)
        if re.fullmatch(_AMOUNT, word):
            return f"{before} {word}", singular(name), ""
        if word.lower() in ("the", "their", "his", "her", "its") and name.islower():
            return f"{before} {word}", name, ""
    return "", lead, ""


def read_block(entry: Entry, lines: Sequence[tuple[Line, str]]) -> None:
    entry.block, fields = {}, list[list[str]]()  # where, label and value
    is_open = False  # the last value runs on
    for line, text in lines:
        labels = list(_labels(text))
        heading = re.match(r"([^:.]{3,40})[:.] ", text)
        if heading and not (labels and labels[0].start() == 0) and is_a_power(heading[1]):
            fields += [[line.where, "Special", heading[1]], [line.where, "", text[heading.end() :]]]
            is_open = False
            continue
        is_prose = len(text.split()) > 12 and len(labels) < 3 and not (labels and labels[0][2])
        labels = [] if is_prose else labels
        lead = text[: labels[0].start()] if labels else text
        if labels and ":" in lead:  # Goblin King: as a goblin, but ML 9
            labels = []
            lead = text
            is_open = False
        is_listed = line.is_item and not labels and fields and meaning(fields[-1][1]) == "attacks"
        is_wrapped = (
            (labels or text[:1] == "(") and fields and fields[-1][1] and not line.follows_gap
        )
        lead = f", {lead}" if is_listed else lead
        runs_on = is_open or is_listed or is_wrapped
        if runs_on and not is_prose:
            fields[-1][2] += f" {lead}"
        else:
            fields.append([line.where, "", lead])
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            fields.append(
                [line.where, label[1], text[label.end() : following and following.start()]]
            )
        value = fields[-1][2].strip()
        is_cut = re.search(r"(?:^|[,×/+]|\bor)$", value) or value.count("(") > value.count(")")
        is_open = bool(fields[-1][1] and is_cut)
    unused: dict[str, list[str]] = {}
    for where, word, value in fields:
        key = "damage" if word.lower() == "d" else meaning(word)
        value = value.strip(" \t,;.|")
        if key:
            entry.take(where, key, word, value)
        elif value:
            unused.setdefault(where, []).append(f"{word} {value}".strip())
    for where, pieces in unused.items():
        entry.pass_over(where, ", ".join(pieces))
