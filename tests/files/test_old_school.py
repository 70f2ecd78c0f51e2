import pytest

from benchmarks.old_school import CLASSICS
from poltroon.figures.bestiary import stock
from poltroon.forecasts.balance import threat
from poltroon.readers.roster import read_roster
from poltroon.rulebook.book import default_rulebook


def read(text, **options):
    return read_roster(text.encode(), **options)


def monster(text):
    (profile,) = read(text).kinds
    return profile


LYNX = "AC 14, HD 3+1, #At 2 claws/1 bite, Dam 1d3/1d3/1d8, Mv 50', Ml 12"


@pytest.mark.parametrize(
    "text",
    [
        "Fen Lynx (AC 5, HD 3+1, hp 14, #AT 2 claws/1 bite, D 1-3/1-3/1-8, Save D 2, ML 12)",
        "In the reeds wait 3 fen lynxes (AC 5, HD 3+1, #AT 2 claws, 1 bite, D 1-3/1-3/1-8, ML 12).",
        "**Fen Lynx**\nA grey cat that hunts by night.\n\nAC 5 [14], HD 3+1 (14hp), Att 2 × claws"
        " (1d3),\n1 × bite (1d8), THAC0 16 [+3], MV 150' (50'), SV D12 W13 (2), ML 12, XP 50",
        "## Fen Lynx\nArmour Class 5 [14]\nHit Dice 3+1 (14hp)\nAttacks 2 × claws (1d3), 1 × bite"
        " (1d8)\nSaving Throws D12 W13\nMorale 12\nTreasure Type U",
        "FEN LYNX\nArmor Class: 5   No. Appearing: 1-4\nHit Dice: 3+1   Save As: Fighter: 2\nMove:"
        " 150' (50')  Morale: 12\nAttacks: 2 claws/1 bite  Treasure Type: U\nDamage: 1-3/1-3/1-8",
        "### Fen Lynx\n| Armor Class | 14 |\n|--|--|\n| Hit Dice | 3+1 |\n| No. of Attacks |"
        " 2 claws, 1 bite |\n| Damage | 1d3 claw, 1d8 bite |\n| Morale | 12 |",
        "Fen Lynx: HD 3+1; AC 5[14]; Atk 2 claws (1d3), 1 bite (1d8); Move 15; Save 14; ML 12",
        'Monster,AC,HD,Att,Dmg,ML,XP\nFen Lynx,14,3+1,"2 claws, 1 bite","1d8 bite, 1d3 claw",12,50',
        '{"name": "Fen Lynx", "ac": 14, "hd": "3+1", "attacks": "2 claws (1d3), 1 bite (1d8)",'
        ' "morale": 12}',
    ],
)
def test_every_layout_gives_the_same_monster(text):
    found, expected = monster(text), monster(f"Fen Lynx: {LYNX}")
    assert found.name.title() == "Fen Lynx" and found.temper == "fearless"
    assert vars_of(found.sheet) == vars_of(expected.sheet)
    assert (
        expected.sheet.attacks[0].startswith("claws and bite")
        and " x3" in expected.sheet.attacks[0]
    )


def vars_of(sheet):
    return sheet.upp, sheet.skills, sheet.armour, sheet.attacks, sheet.abilities


@pytest.mark.parametrize(
    ("block", "words"),
    [
        ("Att 1 × bite (1d6 + poison)", ["bite", "poisoned"]),
        ("#AT 2 claws/1 bite, D 1-3 all + paralysis", ["x3 paralysed"]),
        ("#AT 3, D 1-3/1-3/1-3 + paralysis", ["x3 paralysed"]),
        ("#AT 3, DG 1d6 x2/2d6, ML 9, regenerates", ["x3", "regenerating"]),
        ("#At 1 touch, Dam energy drain", ["drain"]),
        ("Att [2 × claw (1d4), 1 × bite (2d8)] or fire breath", ["area 3 fire recharge"]),
        ("#At 1 huge club or 1 rock, Dam 2d8 club, 3d6 rock", ["huge club", "missile"]),
        ("#At 1 bite, Dam 1d6, Mv 30' Fly 90'", ["flying"]),
        ("Att 1 × bite (1d6), MV 90' (30') / 180' (60') flying", ["flying"]),
        ("Atk 1 bite (1d6); Special: regenerates, poison", ["regenerating", "poisoned"]),
        (
            "Att 1 × touch (1d6)\n▶ Undead: Silent.\n▶ Paralysis: For 2d4 turns.",
            ["undead", "paralysed"],
        ),
    ],
)
def test_powers_become_abilities(block, words):
    sheet = monster(f"Thing: AC 14, HD 4, {block}").sheet
    assert [word for word in words if word not in str(sheet.attacks + sheet.abilities)] == []


def test_what_is_lost_or_guessed_is_said():
    text = "Hag: AC 15, HD 6**, #At 1 claw or spell, Dam special, Mv 30' Swim 40', "
    text += "Special: immune to poison"
    (origin,) = (roster := read(text)).origins
    assert "HD 6**" in origin.source and "poison" not in str(roster.kinds[0].sheet)
    for lost in ("swim", "spell", "guess", "immune to poison", "*"):
        assert lost in str(origin.caveats)


@pytest.mark.parametrize(
    ("classes", "forced", "assumed", "armour"),
    [
        (["2"], None, "descending", "mail"),
        (["2"], "ascending", "ascending", "none"),
        (["2 [17]"], "ascending", None, "mail"),
        (["17"], "descending", None, "mail"),
        (["-1"], None, None, "plate"),
        (["7", *["15"] * 9], None, "ascending", "none"),
    ],
)
def test_armour_class_is_assumed_only_where_it_must_be(classes, forced, assumed, armour):
    text = "\n".join(f"Thing: AC {value}, HD 1" for value in classes)
    roster = read(text, armour_class=forced)
    assert (roster.assumed, roster.kinds[0].sheet.armour) == (assumed, armour)


def test_more_hit_dice_never_give_less_health():
    dice = ["1 hp", "1d4 hp", "1-1", "1", "1+1", "2*", "4+1", "9* (+8)", "20", "99"]
    lives = [monster(f"Thing: AC 12, HD {value}").life for value in dice]
    assert lives == sorted(lives) and lives[0] < lives[3] < lives[-1]


@pytest.mark.parametrize("text", CLASSICS, ids=["Basic", "Basic Fantasy"])
def test_the_classics_are_within_a_third_of_the_stock_ones(text):
    for kind in read_roster(text).kinds:
        usual = stock("fantasy")[kind.name].threat
        assert threat(default_rulebook(), kind, 100) == pytest.approx(usual, rel=1 / 3), kind.name


@pytest.mark.parametrize(
    "words",
    [
        "Special: immune to sleep, poison, and paralysis",
        "Special: does not regenerate",
        "D 1-6 (no poison)",
    ],
)
def test_a_denial_gives_no_power(words):
    plain = "Thing: AC 14, HD 4, #AT 1 bite, "
    assert monster(f"{plain}{words}, Dam 1d6").sheet == monster(f"{plain}Dam 1d6").sheet
