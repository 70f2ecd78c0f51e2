import io
import json
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CASES = sorted((ROOT / "tests" / "fixtures" / "cases").glob("*.toml"))
AMBUSH = ROOT / "poltroon" / "data" / "ambush.toml"
EXAMPLE = "Hero str=6 hp=3 hero", "Captain str=4", "--dice", "4,3,3,6,2,2,5,6,6,4,5"


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.stem)
def test_each_case_gives_its_stated_result(poltroon, case):
    rounds = len(tomllib.loads(case.read_text())["round"])
    result = poltroon(
        "encounter", case, "--rounds", rounds, "--json", "--export", "fight.json"
    ).json
    assert result == json.loads(case.with_suffix(".json").read_text())
    is_by_hand = "dice" in tomllib.loads(case.read_text())
    assert poltroon("verify", "fight.json").code == (3 if is_by_hand else 0)


def test_duel(poltroon):
    expected = {"rounds": 5, "winner": "Hero", "hp": {"Hero": 1, "Captain": 0}, "dice_used": 11}
    assert poltroon("duel", *EXAMPLE, "--json").json == expected
    story = poltroon("duel", *EXAMPLE).out
    assert "5 +1 hero: hit, taken as a parry" in story and "Hero wins in 5 rounds" in story


def test_odds(poltroon):
    assert poltroon("odds", *EXAMPLE[:2], "--json").json == pytest.approx(
        {"first": 0.780042, "second": 0.219958, "draw": 0}, abs=1e-6
    )
    assert "78.00% Hero wins" in poltroon("odds", *EXAMPLE[:2]).out


def test_a_seed_repeats_a_fight_and_the_story_shows_its_arithmetic(poltroon):
    story = poltroon("encounter", AMBUSH, "--seed", "x").out
    assert (
        story
        == poltroon("encounter", AMBUSH, "--seed", "x").out
        != poltroon("encounter", AMBUSH, "--seed", "y").out
    )
    assert "Round 1" in story and "needs 8" in story and " won." in story


def test_a_forecast_is_the_same_on_any_number_of_cores(poltroon):
    one, two = (
        poltroon("forecast", AMBUSH, "--fights", 350, "--seed", 1, "--jobs", n, "--json").json
        for n in (1, 2)
    )
    assert one == two
    assert one["fights"] == 350 and sum(one["wins"].values()) == pytest.approx(1)
    assert "Risk of falling" in poltroon("forecast", AMBUSH, "--fights", 10).out


def test_roster_and_its_json_reads_back(poltroon):
    Path("party.txt").write_text("Aldric 9A8776 Sword-2, cutlass, chainmail")
    sheet = {
        "name": "Aldric",
        "upp": "9A8776",
        "skills": {"sword": 2},
        "weapons": ["sword"],
        "armour": "mail",
    }
    Path("party.json").write_text(poltroon("roster", "party.txt", "--json").out)
    assert poltroon("roster", "party.json", "--json").json == {"figures": [sheet]}


def test_a_rulebook_file_applies(poltroon):
    Path("house.toml").write_text("[duel]\nstrength = 3\n[powers]\n'sun blade' = { damage = 4 }")
    assert (
        "strength 3, 3 hp, damage +4 (sun blade)"
        in poltroon("odds", "A sun blade", "B", "--rulebook", "house.toml").out
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["duel", "A str=0", "B"], "strength"),
        (["duel", "A", "B", "--dice", "6"], "ran out"),
        (["duel", "A", "B", "--dice", "6,x"], "“x”"),
        (["duel", "A", "B", "--export", "no/such/folder"], "cannot be written"),
        (["duel", "A"], "required"),
        (["encounter", "missing.toml"], "missing.toml cannot be read"),
        (["encounter", AMBUSH, "--rounds", "-1"], "whole number"),
        (["forecast", AMBUSH, "--fights", "0"], "whole number"),
        (["roster", "."], "cannot be read"),
        (["verify", AMBUSH], "not valid JSON"),
        (["odds", "A", "B", "--rulebook", AMBUSH], "ambush.toml: "),
        (["backup"], "no database"),
        (["play", "--foes", "gobblin"], "Did you mean"),
    ],
)
def test_bad_input_exits_2_with_one_message(poltroon, arguments, cause):
    run = poltroon(*arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err


def test_with_no_token_run_says_how_to_get_one_and_shows_a_fight(poltroon):
    run = poltroon("run")
    assert run.code == 0 and "Reset Token" in run.out and "Round 1" in run.out
    assert not list(Path().iterdir())


@pytest.mark.parametrize("arguments", [[], [AMBUSH]])
def test_play_can_be_finished_with_enter_alone(poltroon, monkeypatch, arguments):
    monkeypatch.setattr("sys.stdin", io.StringIO("nonsense\n" + "\n" * 500))
    run = poltroon("play", *arguments)
    assert run.code == 0 and "Type a number" in run.out and "The fight is over" in run.out
    assert "<@" not in run.out and "**" not in run.out


def test_stances_in_the_terminal(poltroon, monkeypatch):
    odds = poltroon("odds", "A hero", "B", "--stances", "--json").json
    assert odds["first"] + odds["draw"] / 2 == pytest.approx(0.736712, abs=1e-6)
    assert "at most 40" in poltroon("odds", "A hp=41", "B", "--stances").err
    runs = [poltroon("duel", "A", "B", "--stances", "--seed", 3, "--json").json for _ in range(2)]
    assert runs[0] == runs[1]
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: "f")
    assert "A feints" in poltroon("duel", "A hp=30", "B hp=30", "--stances").out


@pytest.mark.parametrize("answer", ['champion = "Orc"', ""])
def test_a_scenarios_champions_duel_only_if_both_sides_name_one(poltroon, tmp_path, answer):
    (tmp_path / "duel.toml").write_text(f"""
        range = 5
        side = [
          {{ name = "Party", figures = [{{ name = "Ann", weapons = ["sword"] }}] }},
          {{ name = "Foes", figures = [{{ name = "Orc", weapons = ["axe"] }}] }},
        ]
        [[round]]
        Party = {{ champion = "Ann" }}
        Foes = {{ {answer} }}
    """)
    result = poltroon("encounter", "duel.toml", "--seed", 1, "--json").json
    assert (result["rounds"] == 1) == bool(answer)
