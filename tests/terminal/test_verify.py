import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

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


def test_steps_under_older_rules_have_their_dice_checked_but_are_not_replayed(poltroon, record):
    for step in record["steps"]:
        step.update(revision=0, moves=["in a form that is gone"])
    run = check(poltroon, record)
    assert run.code == 0 and "older rules" in run.out and "confirmed" not in run.out
    record["steps"][0]["dice"][0] = record["steps"][0]["dice"][0] % 6 + 1
    assert check(poltroon, record).code == 1


def test_a_record_from_newer_rules_is_not_judged(poltroon, record):
    record["steps"][0]["revision"] = 999
    assert check(poltroon, record).code == 2


def test_dice_given_by_hand_are_replayed_but_not_called_proven(poltroon):
    poltroon("duel", *EXAMPLE, "--export", FILE)
    assert "11 dice not proven" in poltroon("verify", FILE).out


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
