"""Every number that the two games use, and a table's changes to them.

A fight stores its whole rulebook, so a key added later needs a default that keeps the old
behaviour.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    Field,
    PlainSerializer,
    PlainValidator,
    StrictBool,
    model_validator,
)

from poltroon.dice import Formula
from poltroon.errors import BadInput
from poltroon.files import Model, packaged_toml, read_toml, validate
from poltroon.names import MAX_NAME, find, squash, unknown

RANGES = ("close", "sword", "pole", "medium", "long", "very long")
CLOSE, VERY_LONG = 1, 6
BASES = ("fantasy", "starfarer")
MAX_ENTRIES = 500

Catalogue = Literal["skills", "weapons", "armour"]


def _formula(value: object) -> Formula:
    formula = Formula.parse(str(value))
    if formula.count > 20 or formula.faces > 100 or abs(formula.bonus) > 100:
        raise BadInput("use at most 20 dice of 100 faces, and add at most 100")
    return formula


def _reach(value: object) -> int | None:
    if value == "-":
        return None
    if type(value) is not int or abs(value) > 20:
        raise BadInput('should be a whole number from -20 to 20, or "-" for out of reach')
    return value


def _term(text: str) -> str:
    if len(text) > MAX_NAME or not re.fullmatch(r"[^\W_][\w '()-]*", text):
        raise BadInput(f"a name is up to {MAX_NAME} letters, digits, spaces and hyphens")
    return text


def _ascending(totals: tuple[int, ...]) -> tuple[int, ...]:
    if list(totals) != sorted(totals):
        raise BadInput("each total must be at least as high as the one before")
    return totals


T = TypeVar("T")
Term = Annotated[str, AfterValidator(_term)]
Entries = Annotated[dict[Term, T], Field(max_length=MAX_ENTRIES)]
ByRange = Annotated[tuple[T, ...], Field(min_length=6, max_length=6)]
Modifier = Annotated[int, Field(strict=True, ge=-20, le=20)]
Target = Annotated[int, Field(strict=True, ge=0, le=30)]
Share = Annotated[float, Field(strict=True, ge=0, le=1)]
Uses = Annotated[int, Field(strict=True, ge=1, le=99)]
DiceFormula = Annotated[Formula, PlainValidator(_formula), PlainSerializer(str)]
Reach = Annotated[
    int | None,
    PlainValidator(_reach),
    PlainSerializer(lambda value: "-" if value is None else value),
]


class EncounterRules(Model):
    to_hit: Target
    poltroon_bonus: Modifier
    flank_bonus: Modifier
    evade_penalty: Modifier
    evade_shift: Annotated[int, Field(strict=True, ge=0, le=5)]
    poltroon_initiative: Modifier
    round_limit: Annotated[int, Field(strict=True, ge=1, le=200)]
    opening: Annotated[
        tuple[Target, ...], Field(min_length=5, max_length=5), AfterValidator(_ascending)
    ]
    flank: ByRange[Target]
    infiltrate: ByRange[Target]
    initiative_once: StrictBool = False
    protected_may_shoot: StrictBool = False
    untrained_penalty: Annotated[int, Field(strict=True, ge=-20, le=0)] = 0
    classic_wounds: StrictBool = False


class MoraleRules(Model):
    target: Target
    check_from: Share
    leader_down: Modifier
    heavy_above: Share
    heavy_losses: Modifier


class DuelRules(Model):
    strength: Annotated[int, Field(strict=True, ge=1, le=100)]
    hero_damage_bonus: StrictBool


class Power(Model):
    """A named bundle of duelling traits: a magic weapon or a special power."""

    attack: Annotated[int, Field(strict=True, ge=0, le=3)] = 0
    damage: Annotated[int, Field(strict=True, ge=0, le=10)] = 0
    armour: Annotated[int, Field(strict=True, ge=0, le=10)] = 0
    steady: StrictBool = False
    tough: StrictBool = False


class Armour(Model):
    soak: Annotated[int, Field(strict=True, ge=0, le=100)]


class Weapon(Model):
    kind: Literal["melee", "missile", "spell"]
    damage: DiceFormula
    range: ByRange[Reach]
    against: Entries[Modifier] = Field(default_factory=dict)
    uses: Uses | None = None


class Remedy(Model):
    kind: Literal["spell", "potion"]
    heals: DiceFormula
    uses: Uses


class Aliases(Model):
    skills: Entries[Term] = Field(default_factory=dict)
    weapons: Entries[Term] = Field(default_factory=dict)
    armour: Entries[Term] = Field(default_factory=dict)


class Rulebook(Model):
    encounter: EncounterRules
    morale: MoraleRules
    duel: DuelRules
    terrain: Entries[Modifier]
    armour: Entries[Armour]
    weapons: Entries[Weapon]
    remedies: Entries[Remedy] = Field(default_factory=dict)
    powers: Entries[Power] = Field(default_factory=dict)
    aliases: Aliases = Field(default_factory=Aliases)

    def __hash__(self) -> int:
        # Attack tables are cached per rulebook, and hashing its contents would cost more.
        return id(self)

    @model_validator(mode="after")
    def _check_references(self) -> Self:
        for name, weapon in self.weapons.items():
            if name in self.remedies:
                raise BadInput(f"remedies.{name}: a weapon has that name already")
            for armour in weapon.against:
                _require(f"weapons.{name}.against", "armour", armour, self.armour)
        for alias, name in self.aliases.weapons.items():
            _require(f"aliases.weapons.{alias}", "weapon", name, self.names("weapons"))
        for alias, name in self.aliases.armour.items():
            _require(f"aliases.armour.{alias}", "armour", name, self.armour)
        return self

    def names(self, catalogue: Catalogue) -> list[str]:
        """What a sheet may list. Remedies are carried among the weapons."""
        if catalogue == "armour":
            return list(self.armour)
        if catalogue == "weapons":
            return [*self.weapons, *self.remedies]
        return ["leader", "tactics", "stealth", "melee", "missile", "magic", *self.weapons]

    def lookup(self, catalogue: Catalogue, typed: str) -> str | None:
        """The rulebook's own name for a typed name or alias."""
        return self._spellings[catalogue].get(squash(typed))

    def terrain_named(self, typed: str) -> str:
        return find("terrain", typed, self.terrain)

    @cached_property
    def _spellings(self) -> dict[Catalogue, dict[str, str]]:
        # Skill with a cutlass is skill with whatever a cutlass counts as.
        aliases: dict[Catalogue, dict[str, str]] = {
            "skills": self.aliases.weapons | self.aliases.skills,
            "weapons": self.aliases.weapons,
            "armour": self.aliases.armour,
        }
        return {
            catalogue: {squash(alias): name for alias, name in known.items()}
            | {squash(name): name for name in self.names(catalogue)}
            for catalogue, known in aliases.items()
        }

    def as_data(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)


def _require(key: str, what: str, name: str, names: Collection[str]) -> None:
    if name not in names:
        raise BadInput(f"{key}: {unknown(what, name, names)}")


def within_ranges(band: int) -> int:
    return CLOSE if band < CLOSE else VERY_LONG if band > VERY_LONG else band


@cache
def default_rulebook() -> Rulebook:
    return with_house_rules({})


def read_rulebook(data: bytes) -> Rulebook:
    """The default rulebook, with a TOML file's changes."""
    return with_house_rules(read_toml(data))


def with_house_rules(changes: Mapping[str, Any]) -> Rulebook:
    changes = merge({}, changes)
    base = changes.pop("base", BASES[0])
    if base not in BASES:
        raise BadInput(f"base: {unknown('rulebook', str(base), BASES)}")
    return validate(Rulebook, merge(_packaged_rules(base), changes))


@cache
def _packaged_rules(base: str) -> dict[str, Any]:
    beneath = {} if base == BASES[0] else _packaged_rules(BASES[0])
    return merge(beneath, packaged_toml(f"{base}.toml"))


def merge(rules: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Lay `changes` over `rules`, table by table. Letter case in names does not matter."""
    merged = dict(rules)
    for typed, value in changes.items():
        key = "armour" if typed.lower() == "armor" else typed.lower().strip()
        if isinstance(value, Mapping):
            beneath = merged.get(key)
            merged[key] = merge(beneath if isinstance(beneath, dict) else {}, value)
        else:
            merged[key] = value.lower().strip() if isinstance(value, str) else value
    return merged
