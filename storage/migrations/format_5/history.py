"""An encounter as formats 1 to 4 stored it, and what can be learnt from its log."""

from functools import cached_property
from itertools import takewhile
from typing import Any

from pydantic import TypeAdapter

from poltroon.aacs.engine import EncounterInput, apply
from poltroon.aacs.orders import Direct
from poltroon.dice import ScriptedDice
from poltroon.figures.bestiary import is_stock
from poltroon.figures.sheet import Sheet
from poltroon.records.games import ENCOUNTER, dump
from poltroon.rulebook.book import Rulebook
from poltroon.sides import FOES, PARTY
from poltroon.text.names import stem_and_number

Data = dict[str, Any]

_SHEET = TypeAdapter(Sheet)
_SETTINGS_OF_1_0 = (
    "slow", "hold", "hidden", "timer", "led_by_gm", "leader_chosen", "temper_chosen",
)  # fmt: skip
_UNDONE_IN_1_0 = "state", "events", "round_step", "carried", "last_change"


def on_the_field(state: Data) -> dict[str, Data]:
    return {f["sheet"]["name"]: f for side in state["sides"] for f in side["figures"]}


def to_come(state: Data) -> dict[str, Data]:
    return {f["sheet"]["name"]: f for side in state["sides"] for f in side.get("coming", [])}


def is_under_way(state: Data) -> bool:
    return bool(state["round"]) and state["phase"] != "over"


class OldEncounter:
    def __init__(
        self,
        id_: int,
        gm: int,
        rules: Rulebook,
        snapshot: Data,
        checkpoints: dict[int, Data],
        log: list[Data],
    ) -> None:
        self.id = id_
        self.rules = rules
        self.log = log
        self.now: Data = _with_settings(snapshot) | {"gm": gm}
        # Each is what an undo would have made of it, so the newest is worked out first.
        self.checkpoints: dict[int, Data] = {}
        later = self.now
        for step in sorted(checkpoints, reverse=True):
            later = _as_restored(_with_settings(checkpoints[step]), later)
            self.checkpoints = {step: later} | self.checkpoints

    def moves(self, kind: str) -> list[Data]:
        return [m for entry in self.log for m in entry.get("moves", []) if m["type"] == kind]

    def is_own_sheet(self, sheet: Data) -> bool:
        return not is_stock(self.rules, _SHEET.validate_python(sheet))

    def record(self, snapshot: Data, figure: Data) -> Data:
        """The part of a figure's record that has no people in it."""
        name = figure["sheet"]["name"]
        threats = snapshot.get("threats", {})
        is_a_players = any(name in snapshot.get(key, {}) for key in ("seats", "vacated", "sources"))
        is_the_gms = name in threats or (figure["side"] == FOES and not is_a_players)
        record: Data = {"has_secret_sheet": is_the_gms and self.is_own_sheet(figure["sheet"])}
        if name in threats:
            kind, _ = stem_and_number(name)
            about = snapshot.get("about", {}).get(kind, "")
            record["breed"] = {"name": kind, "threat": threats[name], "about": about}
        return record

    @cached_property
    def had_secret_sheet(self) -> bool:
        """Whether the log holds one of the GM's own monsters, even one that has since gone."""
        for entry in self.log:
            if entry["action"] == "gm reinforce":
                sheets = [move["sheet"] for move in entry.get("moves", []) if "sheet" in move]
                if any(map(self.is_own_sheet, sheets)):
                    return True
        states = [self.now["state"], *(e["start"] for e in self.log if e.get("start"))]
        figures = [f for state in states for f in (on_the_field(state) | to_come(state)).values()]
        return any(self.record(self.now, figure)["has_secret_sheet"] for figure in figures)

    @cached_property
    def never_seen(self) -> set[str]:
        state = self.now["state"]
        is_ambush = state.get("surprised") == PARTY or state.get("rolls_surprise")
        names = set(to_come(state))
        has_begun = False
        for entry in self.log:
            has_begun = has_begun or bool(entry.get("dice"))
            if entry.get("start"):
                names |= to_come(entry["start"]).keys()
            told = {event.get("figure") for event in entry.get("events", [])}
            for move in entry.get("moves", []):
                if move["type"] == "remove" or (move["type"] == "enlist" and move["side"] == FOES):
                    name = move.get("figure") or move["sheet"]["name"]
                    if name not in told or (is_ambush and not has_begun):
                        names.add(name)
        names -= on_the_field(state).keys()
        if is_ambush and not state["round"]:
            names |= {figure["sheet"]["name"] for figure in state["sides"][FOES]["figures"]}
        return names

    def opening(self) -> Data | None:
        """The position logged at the last Begin, with the foes that were then picked."""
        begins = [e for e in self.log if e["action"] == "begin" and e.get("start")]
        if not begins:
            return None
        state = ENCOUNTER.load(begins[-1]["start"], self.rules)
        before_the_dice = takewhile(lambda move: move["type"] != "step", begins[-1]["moves"])
        for move in ENCOUNTER.inputs.validate_python(list(before_the_dice)):
            apply(state, move, ScriptedDice([]))
        data = dump(ENCOUNTER.states, state)
        figures = on_the_field(data) | to_come(data)
        records = {name: self.record(self.now, figure) for name, figure in figures.items()}
        return {"state": data, "records": records}

    def moves_to_restore_tempers(self) -> list[EncounterInput]:
        """A player among the foes overwrote their temper, which was kept aside."""
        temper = self.now["settings"].get("own_tempers", {}).get(str(FOES))
        is_chosen = FOES in self.now["settings"].get("temper_chosen", [])
        if not temper or is_chosen or self.now["state"]["phase"] == "over":
            return []
        return [Direct(FOES, temper)]

    def play(self, moves: list[EncounterInput]) -> Data:
        """Play moves that have no dice and no events, and return their log entry."""
        state = ENCOUNTER.load(self.now["state"], self.rules)
        for move in moves:
            apply(state, move, ScriptedDice([]))
        self.now["state"] = dump(ENCOUNTER.states, state)
        entry = {
            "action": "upgrade",
            "edit": False,
            "revision": self.log[-1]["revision"],
            "moves": dump(ENCOUNTER.inputs, moves),
        }
        self.log.append(entry)
        return entry


def _with_settings(snapshot: Data) -> Data:
    """Release 1.0.0 kept them at the top."""
    if "settings" in snapshot:
        return snapshot
    settings = {key: snapshot[key] for key in _SETTINGS_OF_1_0 if key in snapshot}
    return snapshot | {"settings": settings}


def _as_restored(checkpoint: Data, later: Data) -> Data:
    if change := later.get("last_change"):
        return checkpoint | {"gm": change["gm"] or later["gm"]}
    # Release 1.0.0 kept no checkpoint for a change of seats or settings, so an undo left those.
    kept = {key: value for key, value in later.items() if key not in _UNDONE_IN_1_0}
    return kept | {key: checkpoint[key] for key in _UNDONE_IN_1_0 if key in checkpoint}
