"""One figure of a file, gathered piece by piece. Every format fills it in the same way."""

from dataclasses import dataclass, field

from poltroon.errors import BadInput
from poltroon.figures.own_attacks import own_attack, tidy
from poltroon.readers.gear import EQUIPMENT, EVERYTHING, Gear, Item, gear_items, identify
from poltroon.readers.labels import BLOCK, DETAILS, FOREIGN_SCORES, STATS
from poltroon.readers.ledger import Ledger, quoted
from poltroon.readers.lists import is_nothing, split_items
from poltroon.readers.skills import Skills
from poltroon.rulebook.book import Catalogue, Rulebook, weapons_with_abilities
from poltroon.text.names import clean, unknown

MAX_ITEMS = 60  # in one list

_CATALOGUES: dict[str, tuple[Catalogue, ...]] = {
    "weapons": EQUIPMENT,
    "armour": ("armour", "weapons"),
    "abilities": EVERYTHING[::-1],
    "gear": EQUIPMENT,
}


@dataclass(slots=True)
class Entry:
    rules: Rulebook
    ledger: Ledger
    where: str  # its place in the file
    name: str = ""
    upp: str = ""
    scores: dict[str, str] = field(default_factory=dict)
    blank_score: str | None = None  # what its format means by an empty characteristic
    skills: Skills = field(default_factory=Skills)
    gear: Gear = field(default_factory=Gear)
    details: dict[str, str] = field(default_factory=dict)
    block: dict[str, str] | None = None  # an old-school monster's statistics
    fault: str = ""

    @property
    def title(self) -> str:
        return self._named_at(self.where)

    def _named_at(self, where: str) -> str:
        return ", ".join(filter(None, (where, clean(self.name)[:40])))

    @property
    def is_equipped(self) -> bool:
        return bool(self.skills.levels) or self.gear != Gear()

    def pass_over(self, where: str, text: str) -> None:
        self.ledger.pass_over(self.rules, where, text)

    def warn(self, where: str, sentence: str) -> None:
        self.ledger.warn(self._named_at(where), sentence)

    def take(self, where: str, key: str | None, label: str, value: str) -> None:
        """Use what a label gives, or else account for it. `key` is the label's meaning."""
        try:
            if value.strip() and not self._used(where, key, value):
                self.pass_over(where, f"{label}: {value}")
        except BadInput as error:
            self.fault = self.fault or str(error)

    def _used(self, where: str, key: str | None, value: str) -> bool:
        if self.block is not None:
            if key == "ac" and self.block.get(key, "").lstrip("-").isdecimal():
                self.block[key] += f" [{clean(value)}]"  # given both ways
                return True
            if key in BLOCK and (key == "special" or key not in self.block):
                self.block[key] = "; ".join(filter(None, (self.block.get(key), clean(value))))
                return True
            return key == "count" and self.details.setdefault(key, value) == value
        if key in (*STATS, *FOREIGN_SCORES):
            return self.scores.setdefault(key, value) == value
        if key in DETAILS:
            return self.details.setdefault(key, value) == value
        if key == "skills":
            self.skills.read(self.rules, value)
        elif key == "attacks":
            self._attacks(where, value)
        elif key in _CATALOGUES:
            self._gear(where, key, value)
        else:
            return False
        return True

    def _attacks(self, where: str, text: str) -> None:
        for typed in _few(split_items(text)):
            try:
                own_attack(self.rules, tidy(typed))
                self.gear.attacks.append(typed)
            except BadInput as error:
                if item := identify(self.rules, typed, ("weapons",)):
                    self.equip(where, typed, item)
                else:
                    self.warn(where, f"{error} Left out.")

    def _gear(self, where: str, key: str, text: str) -> None:
        among = _CATALOGUES[key]
        for typed in _few(gear_items(self.rules, text)):
            if item := identify(self.rules, typed, among):
                self.equip(where, typed, item)
                continue
            item = self._by_last_word(typed)
            if item and (item.catalogue in (key, "weapons") or "armo" in typed.lower()):
                self.warn(where, f"“{quoted(typed)}” is read as {item.name}.")
                self.equip(where, typed, item)
            elif key == "gear":
                self.pass_over(where, typed)
            elif not is_nothing(typed):
                what = among[0].removesuffix("s")
                self.warn(where, f"{unknown(what, typed, self.rules.names(among[0]))} Left out.")

    def _by_last_word(self, typed: str) -> Item | None:
        """Find an item by the end of its name, so that a `rusty hand axe` is an axe."""
        words = typed.partition("(")[0].split()
        if len(words) > 3 or {"of", "for", "no", "with"} & {word.lower() for word in words}:
            return None
        found = (identify(self.rules, " ".join(words[n:]), EQUIPMENT) for n in range(1, len(words)))
        return next((i for i in found if i and i.name not in weapons_with_abilities()), None)

    def equip(self, where: str, typed: str, item: Item) -> None:
        try:
            if unused := self.gear.take(self.rules, item):
                self.ledger.passed_over.append(f"{where}: “{unused}” in {quoted(typed)}")
        except BadInput as error:
            self.warn(where, f"{error} It keeps the first.")


def _few(items: list[str]) -> list[str]:
    if len(items) > MAX_ITEMS:
        raise BadInput(f"A list has at most {MAX_ITEMS} things. Drop some.")
    return items
