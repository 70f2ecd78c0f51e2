"""The `poltroon` command. Each subcommand imports what it needs, so that all start quickly."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import NoReturn

BAD_INPUT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"poltroon: {message}. See `{self.prog} --help`.\n")


def _positive(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) <= 10**8):
        raise argparse.ArgumentTypeError(f"needs a whole number from 1, not {text!r}")
    return int(text)


def _whole(text: str) -> int:
    return 0 if text == "0" else _positive(text)


def _port(text: str) -> int:
    if _positive(text) >= 2**16:
        raise argparse.ArgumentTypeError(f"needs a port from 1 to 65535, not {text}")
    return int(text)


def _channel(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**64):
        raise argparse.ArgumentTypeError("needs a channel's id, from Copy Channel ID in Discord")
    return int(text)


def parser() -> argparse.ArgumentParser:
    root = _Parser(prog="poltroon", description="A Discord bot that referees fights.")
    root.add_argument(
        "--version", action="version", version=f"poltroon {metadata.version('poltroon')}"
    )
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, module: str, about: str, shared: str = "") -> argparse.ArgumentParser:
        """Add a subcommand. `shared` names the common arguments that it takes, between spaces."""
        takes = shared.split()
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(module=module)
        if "fighters" in takes:
            sub.add_argument(
                "first", metavar="FIGHTER", help='such as "Sir Aldric str=6 hp=3 hero"'
            )
            sub.add_argument("second", metavar="FIGHTER")
            sub.add_argument("--stances", action="store_true", help="with lunge, guard and feint")
        if "file" in takes:
            sub.add_argument("file", metavar="FILE", type=Path)
        if "seed" in takes:
            sub.add_argument("--seed", metavar="S", help="the same seed gives the same dice")
        if "export" in takes:
            sub.add_argument(
                "--export", metavar="FILE", type=Path, help="write a record for verify"
            )
        if "rulebook" in takes:
            sub.add_argument("--rulebook", metavar="FILE", help="house rules, or `starfarer`")
        if "json" in takes:
            sub.add_argument("--json", action="store_true", help="print the result as JSON")
        return sub

    command("run", "hosting", "run the bot")
    demo = command("demo", "demo", "try the bot in a browser, with no token")
    demo.add_argument("--port", metavar="N", type=_port, help="default: any that is free")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    duel = command("duel", "fights", "fight a duel", shared="fighters seed export rulebook json")
    duel.add_argument("--dice", metavar="4,3,…", help="use these dice, in order")
    command("odds", "fights", "show a duel's exact odds", shared="fighters rulebook json")
    encounter = command(
        "encounter", "fights", "play a scenario", shared="file seed export rulebook json"
    )
    encounter.add_argument("--rounds", metavar="N", type=_whole, help="stop after N rounds")
    forecast = command(
        "forecast", "forecast", "play a scenario many times", shared="file seed rulebook json"
    )
    forecast.add_argument(
        "--fights", metavar="N", type=_positive, default=2000, help="default 2000"
    )
    forecast.add_argument(
        "--jobs", metavar="N", type=_positive, help="processes (default: every core)"
    )
    play = command(
        "play", "play", "fight an encounter yourself, in the terminal", shared="rulebook"
    )
    play.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a scenario; you lead its first side"
    )
    play.add_argument("--foes", help='such as "3 goblins, ogre"')
    play.add_argument("--name", default="You", help="your figure's name")
    roster = command(
        "roster", "records", "show what a file of figures holds", shared="file rulebook json"
    )
    roster.add_argument(
        "--armour-class",
        choices=("ascending", "descending"),
        help="where a file does not show which",
    )
    command("verify", "records", "check an exported fight", shared="file json")
    doctor = command("doctor", "doctor", "check the settings, token, database and commands")
    how = doctor.add_mutually_exclusive_group()
    how.add_argument("--offline", action="store_true", help="skip the checks that need Discord")
    how.add_argument(
        "--channel", metavar="ID", type=_channel, help="post, edit and delete a test board there"
    )
    backup = command("backup", "hosting", "copy the database, even while the bot runs")
    backup.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="default: beside the database"
    )
    return root


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # not every terminal has every character
    options = parser().parse_args(arguments)

    from bot.core.errors import explanation
    from bot.ui.words import plain
    from poltroon.errors import BadInput, PoltroonError
    from storage.errors import StorageError

    try:
        module = importlib.import_module(f"bot.cli.{options.module}")
        return int(getattr(module, options.command)(options) or 0)
    except (BadInput, StorageError) as error:
        print(f"poltroon: {error}", file=sys.stderr)
    except PoltroonError as error:
        print(f"poltroon: {plain(explanation(error))}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT
