"""Writes docs/commands.md from the commands themselves."""

import asyncio
from pathlib import Path

import cogs
from bot.cli import parser
from bot.cli.hosting import new_bot
from bot.gateway import registration
from bot.settings import Settings

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
SUBCOMMAND = 1


async def definitions():
    async with new_bot(Settings()) as bot:
        await cogs.add_cogs(bot)
        return registration.definitions(bot.tree)


def leaves(commands):
    """Each command that can be run, under its whole name."""
    for command in commands:
        subcommands = [o for o in command.get("options", []) if o["type"] == SUBCOMMAND]
        if not subcommands:
            yield command["name"], command
        for subcommand in subcommands:
            yield f"{command['name']} {subcommand['name']}", subcommand


def terminal_commands():
    return next(action for action in parser()._actions if action.dest == "command").choices


def _option(option):
    name = f"**{option['name']}**" if option["required"] else option["name"]
    words = [c["value"] for c in option.get("choices", []) if isinstance(c["value"], str)]
    return f"{name} ({' / '.join(words)})" if words else name


def page(commands):
    lines = ["# Commands", "", "Generated from the commands. Options in bold are required."]
    lines += ["", "## In Discord", "", "| command | does | options |", "|---|---|---|"]
    for name, command in sorted(leaves(c for c in commands if c["type"] == 1)):
        options = ", ".join(map(_option, command["options"]))
        lines.append(f"| `/{name}` | {command['description']} | {options} |")
    menus = ", ".join(f"**{c['name']}**" for c in commands if c["type"] != 1)
    lines += ["", f"Right-click a member, then Apps: {menus}."]
    lines += ["", "## In the terminal", "", "| command | does |", "|---|---|"]
    for command in terminal_commands().values():
        usage = " ".join(command.format_usage().split()[1:]).replace(" [-h]", "")
        lines.append(f"| `{usage}` | {command.description} |")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(asyncio.run(definitions())), "utf-8")
