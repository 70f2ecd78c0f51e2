"""A campaign's changes to the rulebook."""

import json
import tomllib
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import tomli_w

from bot.sessions.caller import Caller, Press
from bot.sessions.campaigns import require_runs, rules_of
from bot.sessions.services import Services
from bot.text.screen import Control, Download, Screen, note, paged
from bot.text.words import count, esc
from poltroon.errors import BadInput
from poltroon.files import read_toml
from poltroon.names import unknown
from poltroon.rulebook import BASES, merge, with_house_rules
from storage import campaigns

Changes = dict[str, Any]

_SWITCH_WORDS = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_KEPT = "Fights that have begun keep their own rules."


def settings(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Every value under its dotted key."""
    for key, value in table.items():
        if isinstance(value, Mapping):
            yield from settings(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def _path(key: str) -> list[str]:
    path = [part.strip().strip('"').lower() for part in key.split(".")]
    if not all(path) or len(path) > 4:
        raise BadInput(f"“{key}” is not a key. Write it like encounter.to_hit.")
    return path


def _value(typed: str) -> Any:
    """As TOML if it can be, and else as plain text: `3d6` needs no quotation marks."""
    typed = typed.strip().replace("“", '"').replace("”", '"').replace("−", "-")
    if typed.lower() in _SWITCH_WORDS:
        return _SWITCH_WORDS[typed.lower()]
    if typed.startswith(("[", "{")):
        return read_toml(f"value = {typed}".encode())["value"]
    try:
        return tomllib.loads(f"value = {typed}")["value"]
    except ValueError:
        return typed


def _without(changes: Changes, path: list[str]) -> Changes:
    first, *rest = path
    if first not in changes or (rest and not isinstance(changes[first], dict)):
        raise KeyError(first)
    inner = _without(changes[first], rest) if rest else {}
    return {key: value for key, value in changes.items() if key != first} | (
        {first: inner} if inner else {}
    )


class HouseRules:
    def __init__(self, services: Services) -> None:
        self.services = services

    async def _changes(self, caller: Caller) -> Changes:
        changes: Changes = json.loads((await self.services.campaigns.at(caller)).house_rules)
        return changes

    async def keys(self, caller: Caller, changed_only: bool) -> list[tuple[str, str]]:
        """Each setting as `key = value`, with its key."""
        data = await self._changes(caller)
        if not changed_only:
            rules = rules_of(await self.services.campaigns.at(caller))
            data = {"base": data.get("base", BASES[0])} | rules.as_data()
        return [
            (f"{key} = {json.dumps(value, ensure_ascii=False)}", key)
            for key, value in settings(data)
        ]

    async def _change(self, caller: Caller, change: Callable[[Changes], Changes]) -> Changes:
        """Keep a change only if the whole rulebook still makes sense. Returns the old rules."""
        async with self.services.lock(("house rules", caller.guild)):
            campaign = await self.services.campaigns.at(caller)
            require_runs(caller, campaign)
            old: Changes = json.loads(campaign.house_rules)
            new = merge({}, change(old))
            with_house_rules(new)
            async with self.services.campaigns.changing() as tx:
                campaigns.set_house_rules(tx, campaign.id, json.dumps(new))
        return old

    async def show(self, caller: Caller, press: Press | None = None) -> None:
        changed = await self.keys(caller, changed_only=True)
        lines = tuple(esc(setting) for setting, _ in changed)
        usual = ("None: this campaign plays the default rulebook. `/houserules set` changes it.",)
        screen = Screen("House rules", lines or usual)
        await caller.outlet.whisper(
            paged(screen, Control("houserules"), press.number(0) if press else 0)
        )

    async def set(self, caller: Caller, key: str, typed: str) -> None:
        change = _value(typed)
        for part in reversed(_path(key)):
            change = {part: change}
        await self._change(caller, lambda old: merge(old, change))
        await caller.outlet.post(note(f"House rule: {esc(key)} = {esc(typed)}. {_KEPT}"))

    async def replace(self, caller: Caller, data: bytes) -> None:
        new = read_toml(data)
        old = await self._change(caller, lambda _: new)
        await self._confirm(
            caller, f"Imported {count(len(list(settings(new))), 'house rule')}.", old
        )

    async def reset(self, caller: Caller, key: str | None) -> None:
        def remove(old: Changes) -> Changes:
            try:
                return _without(old, _path(key)) if key else {}
            except KeyError:
                raise unknown(
                    "house rule", key or "", [name for name, _ in settings(old)]
                ) from None

        old = await self._change(caller, remove)
        await self._confirm(
            caller, f"{esc(key) if key else 'Every rule'} is back to the default.", old
        )

    async def _confirm(self, caller: Caller, text: str, old: Changes) -> None:
        download = (
            Download("previous-house-rules.toml", tomli_w.dumps(old).encode()) if old else None
        )
        await caller.outlet.whisper(
            note(f"{text} {_KEPT}" + " The file has the previous ones." * bool(old)), download
        )

    async def export(self, caller: Caller, whole: bool) -> None:
        rules = rules_of(await self.services.campaigns.at(caller))
        data = rules.as_data() if whole else await self._changes(caller)
        text = tomli_w.dumps(data) or "# No house rules yet.\n"
        message = note("Edit this, then use `/houserules import`.")
        await caller.outlet.whisper(message, Download("house-rules.toml", text.encode()))
