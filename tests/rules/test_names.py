import pytest

from poltroon import Ambiguous, BadInput, ScriptedDice
from poltroon.figures.bestiary import renamed, stock
from poltroon.figures.foe_lists import parse_foes
from poltroon.figures.foes import muster
from poltroon.text.english import plural
from poltroon.text.names import clean, find, numbered

NAMES = ["D'Arcy", "Goblin 1", "Goblin 10", "Goblin Chief"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [("d’arcy", "D'Arcy"), ("GOBLIN  1", "Goblin 1"), ("chi", "Goblin Chief"), ("10", "Goblin 10")],
)
def test_names_match_exactly_and_then_in_part(typed, found):
    assert find("figure", typed, NAMES) == found


def test_a_near_miss_is_suggested_and_a_tie_is_never_broken():
    with pytest.raises(BadInput, match="Did you mean “D'Arcy”"):
        find("figure", "darcey", NAMES)
    with pytest.raises(Ambiguous, match="Goblin 1, Goblin 10, Goblin Chief"):
        find("figure", "gob", NAMES)


def test_cleaning_drops_controls_and_direction_marks():
    assert clean(" a\u202eb\n\tc\x00\u200b ") == "ab c"


def test_numbering_goes_on_from_what_is_taken_and_fits_the_limit():
    assert numbered("Ogre", 1) == ["Ogre"]
    assert numbered("Ogre", 2, ["ogre"]) == ["Ogre 2", "Ogre 3"]
    long_names = numbered("W" * 32, 11, numbered("W" * 32, 2))
    assert len(set(long_names) - set(numbered("W" * 32, 2))) == 11
    assert max(map(len, long_names)) == 32


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3 goblins, ogre", {"Goblin": 3, "Ogre": 1}),
        ("goblin x3", {"Goblin": 3}),
        ("3x Goblin; rats × 2", {"Goblin": 3, "Rat": 2}),
        ("2d6 Wolves, an ogre", {"Wolf": 7, "Ogre": 1}),
        ("2 goblin archers, goblin", {"Goblin Archer": 2, "Goblin": 1}),
        ("two harpies and three spearmen", {"Harpy": 2, "Spearman": 3}),
        ("2 goblin chiefs, and 2 goblin shamans,", {"Goblin Chief": 2, "Goblin Shaman": 2}),
        ("an ogre named Grak", {"Grak": 1}),
    ],
)
def test_foes_are_understood_as_typed(typed, expected):
    groups = parse_foes(typed, stock("fantasy"), ScriptedDice([3, 4]))
    assert {group.profile.name: group.count for group in groups} == expected


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 gobblins", "Did you mean “Goblin”"),
        ("31 rats", "a side holds 30"),
        ("0 rats", "at least 1"),
        (" , ", "No foes"),
    ],
)
def test_unclear_foes_are_refused_with_the_cause(typed, cause):
    with pytest.raises(BadInput, match=cause):
        parse_foes(typed, stock("fantasy"), ScriptedDice([]))


def test_every_stock_foe_answers_to_its_plural():
    for name in stock("fantasy"):
        assert (
            parse_foes(f"2 {plural(name)}", stock("fantasy"), ScriptedDice([]))[0].profile.name
            == name
        )


@pytest.mark.parametrize("name", ["Fire and Ice", "The Thing", "Thing called Love", "Mark X2"])
def test_a_monsters_own_name_wins_over_the_grammar(name):
    known = {name: renamed(stock("fantasy")["Rat"], name)}
    assert [p.name for p in muster(parse_foes(name, known, ScriptedDice([])))] == [name]


def test_one_kind_named_twice_is_numbered_as_one_series():
    names = [
        p.name
        for p in muster(parse_foes("goblin, ogre, goblin", stock("fantasy"), ScriptedDice([])))
    ]
    assert names == ["Goblin 1", "Ogre", "Goblin 2"]
