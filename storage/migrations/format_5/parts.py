"""Sorting an old snapshot's fields into the position and the table."""

from poltroon.sides import SIDES
from storage.migrations.format_5.characters import Characters
from storage.migrations.format_5.history import Data, OldEncounter, on_the_field, to_come

_SETTINGS = (
    "slow", "hold", "hidden", "timer", "closed", "practice", "difficulty", "led_by_gm",
    "leader_chosen", "temper_chosen", "is_doctrine_chosen",
)  # fmt: skip
_POSITION = (
    "state", "gm", "title", "are_foes_picked", "parley", "parleyed_in", "challenge", "challenged",
    "retreating", "events", "round_step",
)  # fmt: skip
_TABLE = (
    "standing_ranges", "turned_away", "played", "calls_gm", "rating", "last_round", "heard",
    "silent_rounds", "undos",
)  # fmt: skip


def _only(keys: tuple[str, ...], data: Data) -> Data:
    return {key: data[key] for key in keys if key in data}


def new_snapshot(old: OldEncounter, snapshot: Data, characters: Characters) -> Data:
    return _only(("based_at", "revision", "names"), snapshot) | {
        "position": _position(old, snapshot, characters),
        "table": _table(old, snapshot),
    }


def _position(old: OldEncounter, snapshot: Data, characters: Characters) -> Data:
    state, settings = snapshot["state"], snapshot["settings"]
    figures = on_the_field(state) | to_come(state)
    # Nothing says whether a side's name was typed, so it is kept as if it was.
    named = [side for side in SIDES if state["sides"][side]["name"] not in ("Party", "Foes")]
    return _only(_POSITION, snapshot) | {
        "records": {
            name: _record(old, snapshot, figure, characters) for name, figure in figures.items()
        },
        "settings": _only(_SETTINGS, settings) | {"name_chosen": named},
        "follows_on": bool(settings.get("victories")),
        "former_players": [user for user in snapshot.get("vacated", {}).values() if user],
        "carrying": characters.carrying,
        "last_change": _last_change(old, snapshot),
    }


def _record(old: OldEncounter, snapshot: Data, figure: Data, characters: Characters) -> Data:
    name = figure["sheet"]["name"]
    carried = snapshot.get("characters", {}).get(name)
    record = old.record(snapshot, figure) | {
        "player": snapshot["seats"].get(name, {}).get("user"),
        "left_by": snapshot.get("vacated", {}).get(name),
        "character": carried or snapshot.get("sources", {}).get(name),
        "is_carried": carried in characters.carried,
    }
    if name in snapshot.get("warded", []):
        effects = old.rules.effects
        record["shown_abilities"] = [
            ability
            for ability in figure["sheet"]["abilities"]
            if effects[ability].resists or effects[ability].immune
        ]
    return record


def _last_change(old: OldEncounter, snapshot: Data) -> Data | None:
    change = snapshot.get("last_change")
    if not change:
        return None
    # The old label was finished text, which could name a figure that has not appeared.
    is_secret = change.get("is_secret") or old.never_seen
    return {
        "step": change["step"],
        "what": "" if is_secret else change["what"],
        "former_gm": change["gm"] if change["gm"] not in (0, snapshot["gm"]) else None,
    }


def _table(old: OldEncounter, snapshot: Data) -> Data:
    seats: dict[int, Data] = {}
    for name, seat in snapshot["seats"].items():
        seats.setdefault(seat["user"], {})[name] = seat
    requests = {
        user: _only(("side", "profile", "is_claim"), request)
        | {"character": request.get("character") or request.get("source")}
        for user, request in snapshot.get("requests", {}).items()
    }
    return _only(_TABLE, snapshot) | {
        "seats": seats,
        "requests": requests,
        "never_seen": sorted(old.never_seen),
        "had_secret_sheet": old.had_secret_sheet,
    }
