"""Settling, for the last time, the wounds that a fight and a saved character each kept."""

import json
import sqlite3
from collections import Counter
from dataclasses import dataclass

from poltroon.aacs.engine import EncounterInput
from poltroon.aacs.orders import SetHealth
from poltroon.aacs.wounds import adjust, hold_on
from poltroon.figures.sheet import UPP_DIGITS
from poltroon.records.games import ENCOUNTER
from storage.migrations.format_5.history import Data, OldEncounter, is_under_way, on_the_field


@dataclass(frozen=True)
class _Saved:
    life: int
    wounds: int
    spent: dict[str, int]
    is_owned: bool
    campaign: int

    def custody(self, wounds: int, is_owned: bool) -> Data:
        health = {"wounds": wounds, "spent": self.spent, "is_dead": wounds >= self.life}
        return {"health": health, "is_owned": is_owned}


class Characters:
    """The saved characters that one encounter carries, or did at a checkpoint."""

    def __init__(self, db: sqlite3.Connection, old: OldEncounter) -> None:
        self._db = db
        self._old = old
        self.carried: dict[int, _Saved] = {}
        for snapshot in (*old.checkpoints.values(), old.now):
            for character in _linked(snapshot):
                if saved := self._read(character):
                    self.carried[character] = saved
        if is_under_way(old.now["state"]):
            for character, name in _linked(old.now).items():
                saved = self.carried.get(character)
                if saved and (saved.is_owned or self._died_elsewhere(character, name)):
                    del self.carried[character]
        self.carrying = self._terms()

    def _read(self, character: int) -> _Saved | None:
        row = self._db.execute(
            "SELECT body, wounds, spent, fight_id, campaign_id FROM shelf WHERE id = ?",
            (character,),
        ).fetchone()
        if not row:
            return None
        body, wounds, spent, fight, campaign = row
        upp = json.loads(body)["sheet"].get("upp", "777777")
        life = sum(map(UPP_DIGITS.index, upp[:3]))
        return _Saved(life, wounds, json.loads(spent), fight is not None, campaign)

    def _terms(self) -> Data | None:
        """A fight that carries nobody yet may do so only if a named GM runs it."""
        if self.carried:
            row = self._db.execute(
                "SELECT id, uses_carry FROM campaigns WHERE id = ?",
                (next(iter(self.carried.values())).campaign,),
            ).fetchone()
        elif self._old.now["settings"].get("practice"):
            row = None
        else:
            row = self._db.execute(
                "SELECT campaigns.id, uses_carry FROM fights"
                " LEFT JOIN campaign_channels AS place USING (channel_id)"
                " JOIN campaigns ON campaigns.guild_id = fights.guild_id"
                "  AND coalesce(campaigns.id = place.campaign_id, name = '')"
                " JOIN campaign_gms AS gm ON gm.campaign_id = campaigns.id AND user_id = owner_id"
                " WHERE fights.id = ? AND wounds_carry",
                (self._old.id,),
            ).fetchone()
        return {"campaign": row[0], "uses": bool(row[1])} if row else None

    def _settled(self, character: int, name: str) -> int:
        """How many of the figure's wounds the saved character was given already."""
        settled: dict[str, int] = self._old.now.get("settled", {})
        # Release 1.0.0 kept that only in the log.
        joins = [move for move in self._old.moves("enlist") if move["sheet"]["name"] == name]
        return settled.get(str(character), joins[-1]["wounds"] if joins else 0)

    def _died_elsewhere(self, character: int, name: str) -> bool:
        saved = self.carried[character]
        return self._settled(character, name) < saved.life <= saved.wounds

    def ledger(self) -> list[Data]:
        """An entry wherever a step that can still be undone took a character or gave one back."""
        snapshots = [*self._old.checkpoints.values(), self._old.now]
        entries = []
        for step, before, after in zip(
            self._old.checkpoints, snapshots, snapshots[1:], strict=False
        ):
            for character, saved in self.carried.items():
                was_owned, is_owned = _owns(before, character), _owns(after, character)
                written = [
                    given
                    for given in self._old.now.get("carried", [])[len(before.get("carried", [])) :]
                    if given["character"] == character
                ]
                # Until the fight first wrote to it, the character was as the party had it.
                wounds = written[0]["before"] if written else saved.wounds
                is_given_back = len(after.get("carried", [])) > len(before.get("carried", []))
                if was_owned != is_owned or (written and is_given_back and not is_owned):
                    wounds_after = written[0]["after"] if written and not is_owned else wounds
                    entries.append(
                        {
                            "step": step,
                            "character": character,
                            "before": saved.custody(wounds, was_owned),
                            "after": saved.custody(wounds_after, is_owned),
                        }
                    )
        return entries

    def _hand_over_lobby_wounds(self) -> None:
        """A lobby now only refers to its characters, so wounds dealt in it go to the party."""
        figures = on_the_field(self._old.now["state"])
        for character, name in _linked(self._old.now).items():
            saved = self.carried.get(character)
            if saved and not saved.is_owned and saved.wounds < saved.life:
                wounds = saved.wounds + figures[name]["wounds"] - self._settled(character, name)
                self._db.execute(
                    "UPDATE shelf SET wounds = ? WHERE id = ?",
                    (min(max(wounds, 0), saved.life), character),
                )

    def take_over(self) -> list[EncounterInput]:
        """Give a fight in progress its characters.

        Returns the moves that bring their figures up to date with any rest or other fight.
        """
        now = self._old.now
        if now["state"]["phase"] == "muster":
            self._hand_over_lobby_wounds()
        if not (is_under_way(now["state"]) and self.carrying):
            return []
        state = ENCOUNTER.load(now["state"], self._old.rules)
        moves: list[EncounterInput] = []
        for character, name in _linked(now).items():
            if character not in self.carried:
                continue
            saved, figure = self.carried[character], state.named[name]
            as_stored = figure.wounds, figure.spent
            if figure.status == "standing":
                adjust(state.rules, figure, saved.wounds - self._settled(character, name))
                if figure.down:
                    hold_on(state.rules, figure)
            spent = figure.spent
            if self.carrying["uses"]:
                spent = _spent_now(spent, now.get("settled_uses", {}).get(str(character)), saved)
            if (figure.wounds, spent) != as_stored:
                moves.append(SetHealth(name, figure.wounds, spent))
            wounds = saved.life if figure.status == "dead" else min(figure.wounds, saved.life - 1)
            self._db.execute(
                "UPDATE shelf SET wounds = ?, spent = ?, fight_id = ? WHERE id = ?",
                (wounds, json.dumps(spent), self._old.id, character),
            )
        return moves


def _spent_now(
    in_fight: dict[str, int], settled: dict[str, int] | None, saved: _Saved
) -> dict[str, int]:
    spent = Counter(saved.spent)
    spent.update(in_fight)
    spent.subtract(settled or {})
    return dict(+spent)


def _linked(snapshot: Data) -> dict[int, str]:
    """The names of the figures whose wounds carry, by character."""
    present = on_the_field(snapshot["state"])
    return {id_: name for name, id_ in snapshot.get("characters", {}).items() if name in present}


def _owns(snapshot: Data, character: int) -> bool:
    return is_under_way(snapshot["state"]) and character in _linked(snapshot)
