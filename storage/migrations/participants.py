"""Earlier formats left out those who only acted in a fight, such as one of its campaign's GMs."""

import re
import sqlite3

from storage.blobs import unpack

_BY = re.compile(rb'"by": ?"(\d+)"')


def add_those_who_acted(db: sqlite3.Connection) -> None:
    acted = set()
    for fight, entry in db.execute("SELECT fight_id, entry FROM log"):
        if found := _BY.search(unpack(entry)):
            acted.add((fight, int(found[1])))
    db.executemany("INSERT OR IGNORE INTO participants (fight_id, user_id) VALUES (?, ?)", acted)
