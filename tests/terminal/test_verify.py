import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from poltroon.records.games import ENCOUNTER, REVISION
from poltroon.rulebook.book import default_rulebook
from tests.terminal.test_commands import AMBUSH, EXAMPLE, ROOT

FILE = Path("fight.json")


@pytest.fixture
def record(poltroon):
    poltroon("encounter", AMBUSH, "--seed", 1, "--export", FILE)
    return json.loads(FILE.read_text())


def check(poltroon, record):
    FILE.write_text(json.dumps(record))
    return poltroon("verify", FILE)


def first_attack(record):
    return next(event for event in record["steps"][0]["events"] if event["type"] == "attacked")


def test_an_honest_record_checks_out(poltroon, record):
    run, dice = check(poltroon, record), sum(len(step["dice"]) for step in record["steps"])
    assert (
        run.code == 0 and f"all {dice} dice match" in run.out and "result is confirmed" in run.out
    )


FORGERIES = {
    "die 3 is recorded": lambda r: r["steps"][0]["dice"].__setitem__(
        2, r["steps"][0]["dice"][2] % 6 + 1
    ),
    "does not have the hash": lambda r: r["seeds"][0].update(seed="0" * 64),
    "but the seed gives": lambda r: r["seeds"][0].update(salt="another"),
    "do not add up": lambda r: r["steps"][0]["dice"].pop(),
    "tells of target Nobody": lambda r: first_attack(r).update(target="Nobody"),
    "recorded as winner Goblins": lambda r: r["result"].update(winner="Goblins"),
    "recorded as rounds": lambda r: r["steps"].pop(),
    "a move cannot be played": lambda r: r["steps"][0]["moves"].insert(
        2, {"type": "move", "side": 9}
    ),
    "position is missing": lambda r: r["steps"][0].pop("start"),
    "earlier steps lead to": lambda r: r["steps"][1].update(start=r["steps"][0]["start"]),
    "but the replay gives": lambda r: r["rulebook"]["encounter"].update(to_hit=7),
}


@pytest.mark.parametrize("named", FORGERIES)
def test_a_forgery_exits_1_and_names_the_first_difference(poltroon, record, named):
    FORGERIES[named](record)
    run = check(poltroon, record)
    assert run.code == 1 and named in run.out, run.out


@pytest.mark.parametrize("revision", [0, 999])
def test_under_other_rules_a_failed_replay_is_unproven_and_a_wrong_die_is_false(
    poltroon, record, revision
):
    for step in record["steps"]:
        step["revision"] = revision
    assert check(poltroon, record).code == 0
    record["result"]["winner"] = "Goblins"
    run = check(poltroon, record)
    assert run.code == 3 and run.out.startswith("Unproven") and "confirmed" not in run.out
    for step in record["steps"]:
        step["moves"] = ["in a form that is gone"]
    assert check(poltroon, record).code == 3
    record["steps"][0]["dice"][0] = record["steps"][0]["dice"][0] % 6 + 1
    assert check(poltroon, record).code == 1


def test_dice_given_by_hand_are_replayed_but_not_called_proven(poltroon):
    poltroon("duel", *EXAMPLE, "--export", FILE)
    run = poltroon("verify", FILE)
    assert run.code == 3 and "11 dice not proven" in run.out


@pytest.mark.parametrize(
    ("forge", "word", "code"),
    [
        (lambda r: None, "confirmed", 0),
        (FORGERIES["die 3 is recorded"], "false", 1),
        (lambda r: r.update(seeds=[]), "unproven", 3),
        (lambda r: r["seeds"][0].pop("seed"), "unproven", 3),
        (lambda r: r.update(steps=[]), "unproven", 3),
    ],
)
def test_one_word_leads_the_answer_and_sets_the_exit_code(poltroon, record, forge, word, code):
    forge(record)
    run = check(poltroon, record)
    assert run.code == code and run.out.startswith(f"{word.capitalize()}: ")
    told = json.loads(poltroon("verify", FILE, "--json").out)
    assert (told["verdict"], told["matches"]) == (word, code == 0)
    assert told["result_confirmed"] == told["matches"]


def test_the_terminal_prints_the_seal_and_gives_names_as_a_claim(poltroon, record):
    out = check(poltroon, record).out
    assert out.startswith("Confirmed: Party against Goblins, won by Party\n")
    assert f"Seal {record['seeds'][0]['commitment'][:32]}" in out and "Compare the seal" in out
    assert "what the file claims" in out


def test_a_position_in_which_the_fight_is_already_won_is_not_taken_on_trust(poltroon, record):
    honest = record["steps"]
    won = honest[0]["start"] | {"phase": "over", "ending": "defeat", "winner": 1}
    state = ENCOUNTER.load(won, default_rulebook())
    record["result"] = state.result()
    forged = {"action": "play", "revision": REVISION, "start": won}
    set_up = {"action": "join", "revision": REVISION}
    for steps in ([forged], [*honest, forged], [set_up, *honest, forged | {"undoes": 1}]):
        assert check(poltroon, record | {"steps": steps}).code == 1
        older = [step | {"revision": 0} for step in steps]
        assert check(poltroon, record | {"steps": older}).code == 3


def test_a_compressed_record_is_read_within_the_limit(poltroon, record):
    packed = gzip.compress(FILE.read_bytes())
    for data, code in ((packed, 0), (packed[:99], 2), (gzip.compress(bytes(2**25 + 1), 1), 2)):
        FILE.write_bytes(data)
        assert poltroon("verify", FILE).code == code


def test_export_replaces_nothing_but_a_record(poltroon, record):
    files = {"s.toml": AMBUSH.read_text(), "rules.toml": "[terrain]\nbog = -1", "n.json": "{}"}
    for name, text in files.items():
        Path(name).write_text(text)
    Path("link").symlink_to("s.toml")
    for name in (*files, "link"):
        run = poltroon("encounter", "s.toml", "--rulebook", "rules.toml", "--export", name)
        assert run.code == 2 and ("not a fight's" if name == "n.json" else "inputs") in run.err
        assert poltroon("duel", "A", "B", "--export", name).code == 2
    assert {name: Path(name).read_text() for name in files} == files
    assert poltroon("duel", "A", "B", "--export", FILE).code == 0
    assert json.loads(FILE.read_text())["kind"] == "duel"


def test_a_fight_that_is_stopped_before_its_first_round_can_be_exported(poltroon):
    assert poltroon("encounter", AMBUSH, "--rounds", 0, "--export", FILE).code == 0
    assert "with no winner" in poltroon("verify", FILE).out


def test_the_manuals_ten_lines_check_the_dice(poltroon, record):
    script = re.search(r"```python\n(.*?)```", (ROOT / "docs" / "dice.md").read_text(), re.S)[1]
    assert script.count("\n") <= 10

    def run():
        return subprocess.run(
            [sys.executable, "-c", script, FILE], capture_output=True, check=False
        ).returncode

    assert run() == 0
    FORGERIES["die 3 is recorded"](record)
    check(poltroon, record)
    assert run() == 1
