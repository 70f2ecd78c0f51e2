"""Rules of the codebase that the type checker cannot see."""

import ast
import importlib
import re
import string
import tomllib
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest

from bot import app

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT): ast.parse(path.read_text("utf-8"))
    for package in ("poltroon", "storage", "bot", "cogs")
    for path in (ROOT / package).rglob("*.py")
    if path.stem != "__main__"
}
FEATURES = sorted(path.parent.name for path in SOURCES if path.name == "verbs.py")


def module(path):
    return importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))


def nodes(*kinds):
    for path, tree in SOURCES.items():
        yield from ((path, node) for node in ast.walk(tree) if isinstance(node, kinds))


def is_wording(node):
    return isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "wording"


def blanks(sentence):
    return {name for _, name, _, _ in string.Formatter().parse(sentence) if name}


def test_no_match_has_a_catch_all():
    """mypy then insists on a case for every order and event."""
    patterns = [(path, case.pattern) for path, case in nodes(ast.match_case)]
    assert len(patterns) > 50
    assert [
        (path, p.lineno) for path, p in patterns if isinstance(p, ast.MatchAs) and not p.pattern
    ] == []


def test_a_table_by_literal_has_every_key():
    tables = [
        (f"{path} {name}", set(get_args(get_args(kind)[0])) - set(getattr(module(path), name)))
        for path in SOURCES
        for name, kind in getattr(module(path), "__annotations__", {}).items()
        if get_origin(kind) is dict and get_origin(get_args(kind)[0]) is Literal
    ]
    assert len(tables) > 10
    assert [table for table in tables if table[1] - {"over"}] == []


def test_every_sentence_is_used():
    used = {(module(p).wording, n.attr) for p, n in nodes(ast.Attribute) if is_wording(n)}
    for path in (path for path in SOURCES if path.name == "wording.py"):
        names = [n for n in ast.walk(SOURCES[path]) if isinstance(n, ast.Name) and n.id.isupper()]
        defined, built_on = (
            {n.id for n in names if isinstance(n.ctx, c)} for c in (ast.Store, ast.Load)
        )
        assert {name for name in defined - built_on if (module(path), name) not in used} == set()


def test_every_blank_in_a_sentence_is_filled():
    """Each function must pass a keyword to `format` for each blank of each sentence it names."""
    checked = 0
    for path, function in nodes(ast.FunctionDef, ast.AsyncFunctionDef):
        inside = list(ast.walk(function))
        calls = [n for n in inside if getattr(getattr(n, "func", None), "attr", "") == "format"]
        for node in filter(is_wording, inside):
            sentence = getattr(module(path).wording, node.attr)
            # An undo's name is filled in for each viewer, with the figures that they know.
            if isinstance(sentence, str) and blanks(sentence) and not node.attr.startswith("DID_"):
                fillers = [call for call in calls if node in ast.walk(call.func)] or calls
                given = [{keyword.arg for keyword in call.keywords} for call in fillers]
                assert any(blanks(sentence) <= keys for keys in given), (path, node.attr)
                checked += 1
    assert checked > 80


def test_refusals_are_worded_in_their_features_wording():
    calls = [(p, n) for p, n in nodes(ast.Call) if getattr(n.func, "id", "") == "Refusal"]
    assert len(calls) > 50
    assert [(p, n.lineno) for p, n in calls if isinstance(n.args[0], ast.Constant)] == []


def test_no_two_features_share_a_verb():
    verbs = [verb for name in FEATURES for verb in module(Path("bot", name, "verbs")).VERBS]
    assert sorted(verbs) == sorted(app.VERBS)


@pytest.mark.parametrize("feature", FEATURES)
def test_every_verb_on_a_features_screens_is_answered(feature):
    made = [
        ast.unparse(node.args[0])
        for path, node in nodes(ast.Call)
        if path.parts[:2] == ("bot", feature)
        and re.search(r"^Control$|\.to$", ast.unparse(node.func))
        and node.args
        and isinstance(node.args[0], ast.Constant | ast.JoinedStr)
    ]
    verbs = {
        verb.lstrip("f").strip("'").replace("{kind}", kind)
        for verb in made
        for kind in ("character", "monster")
    }
    assert verbs - {""} <= set(app.VERBS)
    assert verbs


def test_every_requirement_is_pinned_to_the_version_that_is_tested():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["dev"]]

    def names(lines):
        return {re.sub(r"[_.]", "-", re.match(r"[\w.-]*", line)[0]).lower() for line in lines}

    assert names(wanted) <= names((ROOT / "constraints.txt").read_text().splitlines())
