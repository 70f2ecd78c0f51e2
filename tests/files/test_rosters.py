import io
import zipfile
from dataclasses import replace

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from poltroon import BadInput
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import Sheet
from poltroon.readers.export import write_in_parts, write_roster
from poltroon.readers.roster import read_roster

CLEAN = """\
name,upp,skills,weapons,armour,count
Zoë,9A8776,"Sword-2, Tactics-1","sword, dagger",mail,1
Guard,777777,Spear-1,spear,none,2
"""
ZOE = Sheet("Zoë", "9A8776", {"sword": 2, "tactics": 1}, ("sword", "dagger"), "mail")
PARTY = [ZOE, *(Sheet(f"Guard {n}", "777777", {"spear": 1}, ("spear",)) for n in (1, 2))]


def sheets(data):
    return [
        profile.sheet
        for profile in read_roster(data if isinstance(data, bytes) else data.encode()).profiles
    ]


def workbook(*rows, formats=()):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    book.save(data)
    return data.getvalue()


SAVED_AS = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252, CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "semicolons": (
        "NAME;Upp;Skills;Weapons;Armor;Count\nZoë;9a8776;Sword-2, Tactics-1;Sword,"
        " Dagger;Mail;1\nGuard;777777;spear-1;spear;;2,0"
    ).encode(),
    "tabs, a title, gaps": (
        "Our party\n\n name \tupp\tskills\tweapons\tarmour\tcount\n\t\t\n Zoë \t9A8776\tSword 2;"
        " Tactics: 1\tCutlass / knife\tChain mail\t\n\nGuard\t777,777\tSpear-1\tspear\t-\t2\n"
    ).encode(),
    "characteristics": (
        "Name,STR,DEX,END,INT,EDU,SOC,skills,weapons,armour,qty\nZoë,9,A,8,7,7,6,Blade-2"
        " Tactics-1,sword; dagger,mail\nGuard,7,7,7,,,,Spear-1,spear,,2"
    ).encode(),
    "Markdown, with a total": (
        "| name | upp | skills | weapons | armour | count |\n|---|---|---|---|---|--:|\n| Zoë |"
        " 9A8776 | Sword-2, Tactics-1 | sword, dagger | mail | 1E+00 |\n| Guard | 777777 |"
        " Spear-1 | spear | | 2 |\n| Total | | | | | 3 |"
    ).encode(),
    "xlsx": workbook(
        ["Party"],
        [],
        [None, "Name", "UPP", "Skills", "Weapons", "Armour", "Count"],
        [None, "Zoë", "9A8776", "Sword-2, Tactics-1", "sword, dagger", "mail", 1],
        [None, "Guard", 777777, "Spear-1", "spear", None, 2.0],
    ),
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(how):
    assert sheets(SAVED_AS[how]) == PARTY


@pytest.mark.parametrize(
    "text",
    [
        "Zoë 9A8776 Sword-2, Tactics-1, sword, dagger, mail",
        "\t\tZoë\t9A8776\tAge 34\n\t\tMarine (4 terms)\tCr120,000\n\t\tSword-2, Tactics-1\n"
        "\t\tCutlass, Dagger, Chainmail, Low passage (x2)",
        "Zoë        9A8776-4 [F] Age: 22\nArmy (1 terms)\nBladeCbt-2 Tactics-1\nWeapons: sword"
        " and dagger\nArmor: mail",
        "Name: Zoë\nUPP: 9A8776\nRank: Major (Rank 3)\nTerms: 3\nSkills: Blade-2,\n  Tactics-1\n"
        "Weapons:\n- Cutlass\n- Dagger\nArmor: Chain\nCash: 250000 Credits\nHomeworld: Regina"
        " A78889",
        "**Zoë**\nRetired scout\n9A8776 Age 30 Cr10000\nSword 2, Tactics 1\nEquipment: rope,"
        " sword, dagger, mail",
        "Zoë\nSTR 9 DEX 10 END 8\nINT 7 EDU 7 SOC 6\nSkills: Melee (blade) 2, Tactics (military)"
        " 1\nWeapons: Cutlass (3D), 2 daggers\nArmour: mail armour",
        "Zoë (F), 34 yrs. old, marines, 9A8776\nCutlass-2, Tactics-1\nLowPsg, Sword, Dagger,"
        " Mesh, 45000 CR",
        ":Zoë:F:9A8776:22:1:Army Infantry:Blade-2, Tactics-1, sword, dagger, mail:10",
        "```text\n\x1b[32mZoë\x1b[0m UPP: [9A8776] Sword-2, Tactics-1, sword, dagger, mail\n```",
        "Zoë, UPP 9A8776, Age 26, 2 terms, Sword-2,Tactics-1 12\nsword, dagger, mail",
    ],
)
def test_traveller_text_in_its_many_shapes(text):
    assert sheets(text) == [ZOE]


def test_several_characters_to_a_file_keep_their_own_skills():
    text = (
        "SGT Ann Oakes 78A885 Leadership-2,ShipTactics-3,Pilot(Small)-0 11\nBo Reed 547484"
        " Psion-1(B) 4\n\nCy Vance\n6789AB\nJack-o-T-1"
    )
    assert [(s.name, s.upp, s.skills) for s in sheets(text)] == [
        ("SGT Ann Oakes", "78A885", {"leader": 2, "shiptactics": 3, "pilot(small)": 0}),
        ("Bo Reed", "547484", {"psion": 1}),
        ("Cy Vance", "6789AB", {"jack-o-t": 1}),
    ]


@pytest.mark.parametrize(
    ("text", "names", "warning"),
    [
        (
            "Marine 777777\nMarine 888888",
            ["Marine 1", "Marine 2"],
            "Line 2: “Marine” is also at line 1",
        ),
        (
            "Lieutenant Commander Wilhelmina Oakes 777777",
            ["Commander Wilhelmina Oakes"],
            "too long",
        ),
        ("name,str,dex\nAnn,,8", ["Ann"], "Row 2, Ann: No STR, END"),
        ("name,upp\nAllies\nAnn,777777", ["Ann"], "Row 2: “Allies” is no figure"),
    ],
)
def test_whatever_is_adjusted_is_said(text, names, warning):
    roster = read_roster(text.encode())
    assert [profile.name for profile in roster.profiles] == names
    assert warning in roster.warnings[0]


def test_unknown_equipment_is_reported_with_the_nearest_match_and_stops_nothing():
    roster = read_roster(b"name,upp,weapons,armour\nAnn,777777,swrod; bow,lether")
    assert roster.profiles[0].sheet == Sheet("Ann", weapons=("bow",))
    assert ["Row 2" in w for w in roster.warnings] == [True, True]
    assert "“sword”" in roster.warnings[0] and "“leather”" in roster.warnings[1]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"name,upp\nTam,7.78E+10", r"Row 2, Tam: The UPP .* turned into a number"),
        (b"name;upp\nTam;7,78E+10", "turned into a number"),
        (b"name,upp\nTam,77777", "turned into a number"),
        (workbook(["name", "upp"], ["Tam", 7777e7]), "Row 2, Tam: .* turned into a number"),
        (
            workbook(["name", "upp"], ["Tam", 1234e2], formats=[("B2", "0.00E+00")]),
            "turned into a number",
        ),
        (b"name,upp,str\nTam,777777,9", "disagree"),
        (b"name,upp,armour,armor\nTam,777777,,", "two columns"),
        (b"name,upp,skills\nTam,777777,Bow-1,Sword-2", "Row 2, Tam: It has more cells"),
        (b'name,upp,skills\nTam,777777,"Bow-1\nAnn,777777,', "Row 2: .*quotation"),
        (b"name,upp\n,777777", "Row 2: A name is missing"),
        (b"name,upp,count\nTam,777777,1.5", "whole number"),
        (b"name,upp\nTam,7I7777", "not a UPP"),
        (b"Tam 77777 Sword-2", "Line 1, Tam: .* mistyped UPP"),
        (b"777777 Bow-1", "no name"),
        (b"Dear diary", "No characters"),
        (b"", "No characters"),
        (b"\x89PNG\0\0", "not readable text"),
        (b"PK\x03\x04junk", "not a readable xlsx"),
        (b"x" * (2**20 + 1), "over the limit"),
        (b"name,upp\n" + b"\n" * 5000 + b"A,777777", "more than 5000 rows"),
        (
            b"name,upp\n" + b"".join(b"A%d,777777\n" % n for n in range(1001)),
            "more than 1000 figures",
        ),
        (b'{"figures":' + b"[" * 100_000, "nested"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_unclear_is_refused_by_row_and_cause(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_roster(data)


def test_a_workbook_that_unpacks_huge_is_refused_unopened():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(11 * 2**20))
    with pytest.raises(BadInput, match="unpacks to more than"):
        read_roster(data.getvalue())


def test_rows_past_a_workbooks_limit_are_refused_not_dropped():
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["name", "upp"])
    book.active.append(["Ann", "777777"])
    book.active["A900000"], book.active["B900000"] = "Tam", "888888"
    book.save(data)
    with pytest.raises(BadInput, match="more than 5000 rows"):
        read_roster(data.getvalue())


AWKWARD = [
    Profile(
        replace(
            ZOE, name=name, upp="7777E7", skills={"sword": -1, "gun combat (slug)": 2, "zero-g": 1}
        ),
        "str=7 hero",
        3,
    )
    for name in ("=1+1", "+Tam", "@home", "-x", "'Tis", 'A "b", c;', "007", "Total", "李小龙")
] + [Profile(Sheet("Imp", "0Z1000"), temper="berserk", doctrine="wary", about="=HYPERLINK(1)")]


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
def test_an_export_reads_back_without_loss(form):
    roster = read_roster(write_roster(AWKWARD, form))
    assert (roster.profiles, roster.ledger.warnings, roster.ledger.passed_over) == (AWKWARD, [], [])


def test_exported_cells_stay_text():
    lines = write_roster(AWKWARD, "csv").decode("utf-8-sig").splitlines()
    assert not [line for line in lines if line[0] in "=+-@" or ",=" in line]
    book = openpyxl.load_workbook(io.BytesIO(write_roster(AWKWARD, "xlsx")))
    assert "f" not in {cell.data_type for row in book.active for cell in row}


@given(
    st.lists(
        st.sampled_from(
            [
                *CLEAN.replace("\n", ",\n,").split(","),
                *',;"\t:(-',
                "Name:",
                "UPP:",
                "STR 7",
                "Skills:",
                " ",
            ]
        )
    ).map("".join)
)
def test_any_jumble_is_read_or_refused_but_never_crashes(text):
    try:
        assert read_roster(text.encode()).profiles
    except BadInput as error:
        assert str(error)


@pytest.mark.parametrize("form", ["json", "csv", "xlsx"])
def test_the_largest_export_reads_back(form):
    skills = {f"{'ж' * 62}{a}{b}": 15 for a in "abcdef" for b in "abcdefghij"}
    profiles = [Profile(Sheet(f"Beast {n}", skills=skills)) for n in range(150)]
    parts = write_in_parts(profiles, form)
    assert [profile for part in parts for profile in read_roster(part).kinds] == profiles


def test_a_name_saved_with_a_noncharacter_still_makes_a_readable_workbook():
    data = write_roster([Profile(Sheet("An\uffffn"))], "xlsx")
    assert read_roster(data).profiles[0].name == "Ann"


def test_abilities_and_attacks_are_read_and_the_unknown_are_reported():
    text = "Wyrm C9C777\nAbilities: flying, wobbly\nAttacks: tooth and claw 2d6 x2, glare"
    roster = read_roster(text.encode())
    (sheet,) = [profile.sheet for profile in roster.profiles]
    assert (sheet.abilities, sheet.attacks) == (("flying",), ("tooth and claw 2d6 x2",))
    assert ["wobbly" in warning or "glare" in warning for warning in roster.warnings] == [True] * 2


def test_a_name_that_is_also_a_special_starts_its_own_figure():
    profiles = read_roster(b"Aldric 9A8776\n\nMark\n777777").profiles
    assert [(p.name, p.sheet.weapons) for p in profiles] == [("Aldric", ()), ("Mark", ())]
