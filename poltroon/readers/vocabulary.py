"""Words that tell what a piece of a sheet is. The lists are in `data/sheet-words.toml`."""

from poltroon.text.files import packaged_toml

_LISTS = {key: frozenset(words.split()) for key, words in packaged_toml("sheet-words.toml").items()}

CAREERS = _LISTS["careers"]
COMBAT_WORDS = _LISTS["combat"]
GEAR_WORDS = _LISTS["gear"]
GROUPS = _LISTS["groups"]
NOT_SKILLS = _LISTS["numbered"]
PEACEFUL_SKILLS = _LISTS["skills"]
SECTIONS = _LISTS["sections"]
STORY_SECTIONS = _LISTS["story"]
