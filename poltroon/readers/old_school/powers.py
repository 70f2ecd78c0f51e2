"""What the books' words for special powers come to here."""

import re

DENIAL = re.compile(
    r"\b(?:immun|resist|unaffected|unharmed|vulnerab|(?:no|not|cannot|never)\b)", re.I
)
# A word for what a blow does, and the words of an attack's short form that stand for it.
_RIDERS = {
    r"paraly|petrif|turn\w* to stone": "paralysed",
    r"poison|venom": "poisoned",
    r"blood|suck": "bleeding",
    r"drain": "drain",
    r"sleep|charm|hypno|mesmer": "asleep",
    r"\bhugs?\b|constr?ict|crush|squeez|strangl|chok|smother|swallow|engulf": "crushed",
    r"\bhold|\bgrab|grappl|entangl|\bweb|\bnet\b": "held",
    r"stun": "stunned",
    r"fear|wail|roar|howl|confus|babbl|terror": "frightened",
    r"disease|\brot\b|slow|blind|weak|stench": "weakened",
}
_ELEMENTS = {
    r"fire|flam|heat\b|steam|lava|\bred\b|hell|cinder": "fire",
    r"cold|frost|\bic[ey]\b|winter|\bwhite\b": "cold",
    r"acid|\bblack dragon": "acid",
    r"lightning|electric|shock|\bblue\b": "lightning",
    r"\bgas\b|\bgreen\b": "poison",
}
_ABILITIES = {
    r"regenerat": "regenerating",
    r"undead": "undead",
    r"incorporeal|insubstantial": "ghostly",
    r"\([ms]\)|silver|mundane|(?:normal|magic(?:al)?) weapon": "resistant",
    r"only (?:be )?(?:hit|harmed)": "resistant",
    r"(?:immun|unharmed|unaffected)\w* (?:to|by) .*\bfire|fire immun": "fireproof",
    r"(?:magic|spell) (?:resist|immun)|(?:immun|resist)\w* to (?:magic|spells)": "spellproof",
    r"\bfl(?:y|ying|ies|ight)\b": "flying",
    r"aura of fear|fear aura|terrif": "terrifying",
}
# A stat line leaves out what everyone knows of these.
_KINDS = {
    r"troll": "regenerating",
    r"skeleton|zombie|ghoul|ghast|wight|wraith|mummy|spect(?:re|er)|vampire|lich|ghost": "undead",
}


def _first(table: dict[str, str], text: str) -> str:
    return next((word for pattern, word in table.items() if re.search(pattern, text.lower())), "")


def rider_in(text: str) -> str:
    return "" if DENIAL.search(text) else _first(_RIDERS, text)


def element_in(text: str) -> str:
    return "" if DENIAL.search(text) else _first(_ELEMENTS, text)


def ability_in(text: str) -> str:
    return "" if re.search(r"(?i)\b(?:no|not|cannot|never)\b", text) else _first(_ABILITIES, text)


def ability_of_kind(name: str) -> str:
    """By the noun of `Troll, Marsh` or `Marsh Troll`."""
    noun = re.split(r",| \(", name.lower())[0].strip().rpartition(" ")[2]
    return next((word for pattern, word in _KINDS.items() if re.fullmatch(pattern, noun)), "")


def is_a_power(text: str) -> bool:
    return len(text.split()) < 5 and bool(rider_in(text) or ability_in(text))
