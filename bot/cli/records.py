"""`poltroon roster` and `poltroon verify`."""

from argparse import Namespace
from dataclasses import asdict

from bot.campaign.screens import understood
from bot.cli import console
from bot.fights.screens import verdict_screen
from bot.ui.words import plain
from poltroon.readers.export import as_data
from poltroon.readers.roster import read_roster
from poltroon.record import MAX_RECORD_BYTES
from poltroon.verify import verify_file

MISMATCH = 1


def roster(options: Namespace) -> None:
    rules = console.rulebook(options)
    found = console.read(options.file, lambda data: read_roster(data, rules))
    if options.json:
        warnings = {"warnings": found.warnings} if found.warnings else {}
        console.show_json({"figures": [as_data(profile) for profile in found.profiles]} | warnings)
    else:
        console.show(understood(found.profiles, found.warnings))


def verify(options: Namespace) -> int:
    verdict = console.read(options.file, verify_file, MAX_RECORD_BYTES)
    screen = verdict_screen(verdict)
    if options.json:
        difference = plain(screen.lines[0]) if verdict.difference else None
        console.show_json(asdict(verdict) | {"matches": not difference, "difference": difference})
    else:
        console.show_screen(screen)
    return MISMATCH if verdict.difference else 0
