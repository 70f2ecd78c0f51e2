"""What is said about stored data."""

from storage.retention import Holder

REALLY_DELETE: dict[Holder, str] = {
    "user": (
        "Delete your characters, prepared encounters, duelling record and finished fights, on every"
        " server? This cannot be undone."
    ),
    "server": (
        "Delete this server's campaigns, characters, monsters, records and fights, even those in"
        " progress? This cannot be undone."
    ),
}
DELETE_IT = "Delete it all"
DELETED = "Deleted."
DELETED_BUT_FIGHTING = (
    "Deleted. You are in {fights} in progress; each goes within an hour of its end."
)
EXPORTED = "Everything stored, with {fights} of {total:,}."
NEXT_FILE = "Next file"
WITHHELD_GONE = b'{"withheld": "deleted meanwhile"}'
WITHHELD_SECRET = b'{"withheld": "in progress, or holding secrets: only its GM can export it"}'
