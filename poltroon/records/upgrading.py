"""Bringing a record from an earlier release to today's shape, as plain data."""

from typing import Any


def upgraded_record(record: Any) -> Any:
    """Anything that is not shaped like a record is left for validation to refuse."""
    if isinstance(record, dict) and isinstance(record.get("steps"), list):
        return record | {"steps": [upgraded_entry(entry) for entry in record["steps"]]}
    return record


def upgraded_entry(entry: Any) -> Any:
    """Release 1.0.0 marked a GM's edit by its label alone."""
    if isinstance(entry, dict) and "edit" not in entry:
        return entry | {"edit": str(entry.get("action")).startswith("gm ")}
    return entry
