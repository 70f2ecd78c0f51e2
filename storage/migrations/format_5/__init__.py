"""Format 5 splits an encounter's snapshot into parts, and gives each character one owner."""

import json
import sqlite3
from functools import lru_cache
from typing import Any

from poltroon.records.upgrading import upgraded_entry
from poltroon.rulebook.book import Rulebook
from storage.blobs import pack, unpack
from storage.migrations.format_5.characters import Characters
from storage.migrations.format_5.history import Data, OldEncounter
from storage.migrations.format_5.parts import new_snapshot


def rewrite(db: sqlite3.Connection) -> None:
    @lru_cache(maxsize=64)
    def rulebook(digest: str) -> Rulebook:
        (body,) = db.execute("SELECT body FROM rulebooks WHERE hash = ?", (digest,)).fetchone()
        return Rulebook.model_validate_json(unpack(body))

    # Oldest first, since the oldest fight in progress that carries a character is to own it.
    for (id_,) in db.execute("SELECT id FROM fights ORDER BY id").fetchall():
        kind, gm, digest, blob, unposted = db.execute(
            "SELECT kind, owner_id, rulebook, snapshot, unposted FROM fights WHERE id = ?", (id_,)
        ).fetchone()
        snapshot, log = _read(blob), _rewrite_log(db, id_)
        if kind == "encounter":
            checkpoints = db.execute(
                "SELECT step, snapshot FROM checkpoints WHERE fight_id = ? ORDER BY step", (id_,)
            )
            stored = {step: _read(checkpoint) for step, checkpoint in checkpoints}
            old = OldEncounter(id_, gm, rulebook(digest), snapshot, stored, log)
            snapshot = _rewrite_encounter(db, old)
        else:
            del snapshot["version"]
        if unposted:
            unposted = _write([_with_vigour(screen) for screen in _read(unposted)])
        db.execute(
            "UPDATE fights SET snapshot = ?, unposted = ? WHERE id = ?",
            (_write(snapshot), unposted, id_),
        )


def _read(blob: bytes) -> Any:
    return json.loads(unpack(blob))


def _write(data: object) -> bytes:
    return pack(json.dumps(data, separators=(",", ":")).encode())


def _rewrite_log(db: sqlite3.Connection, fight: int) -> list[Data]:
    rows = db.execute("SELECT step, entry FROM log WHERE fight_id = ? ORDER BY step", (fight,))
    log = []
    for step, blob in rows.fetchall():
        stored = _read(blob)
        log.append(upgraded_entry(stored))
        if log[-1] != stored:
            db.execute(
                "UPDATE log SET entry = ? WHERE fight_id = ? AND step = ?",
                (_write(log[-1]), fight, step),
            )
    return log


def _rewrite_encounter(db: sqlite3.Connection, old: OldEncounter) -> Data:
    characters = Characters(db, old)
    ledger = characters.ledger()
    # The fight's state changes only by logged moves, or its record would no longer replay.
    if moves := [*characters.take_over(), *old.moves_to_restore_tempers()]:
        entry = old.play(moves)
        db.execute("UPDATE fights SET steps = steps + 1 WHERE id = ?", (old.id,))
        db.execute("INSERT INTO log VALUES (?, ?, NULL, ?)", (old.id, len(old.log), _write(entry)))
    for step, checkpoint in old.checkpoints.items():
        db.execute(
            "UPDATE checkpoints SET snapshot = ? WHERE fight_id = ? AND step = ?",
            (_write(new_snapshot(old, checkpoint, characters)), old.id, step),
        )
    snapshot = new_snapshot(old, old.now, characters)
    snapshot["ledger"] = ledger
    if opening := old.opening():
        opening["settings"] = snapshot["position"]["settings"]
        db.execute("INSERT INTO openings VALUES (?, ?)", (old.id, _write(opening)))
    return snapshot


def _with_vigour(screen: Data) -> Data:
    """A figure's rough health was called its condition."""
    for side in (screen.get("picture") or {}).get("sides", []):
        for figure in side["figures"]:
            figure["vigour"] = figure.pop("condition")
    return screen
