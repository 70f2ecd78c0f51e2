"""Encounters that a GM has made ready in private, and saved by name."""

from dataclasses import replace

from pydantic import TypeAdapter

from bot import limits
from bot.sessions.caller import Caller, Press
from bot.sessions.encounter.setup import Setup, build_table
from bot.sessions.library import Library, require_space
from bot.sessions.services import Services
from bot.text.refusals import Refusal
from bot.text.screen import Control, Screen, paged
from bot.text.words import esc, roll_call
from poltroon.errors import BadInput
from poltroon.names import checked_name, find, fold
from storage import shelves
from storage.shelves import Shelf

MAX_SCENARIO = 64_000

_SETUP = TypeAdapter(Setup)


class Prepared:
    def __init__(self, services: Services) -> None:
        self.services = services

    async def _shelf(self, caller: Caller) -> Shelf:
        return Shelf((await self.services.campaigns.at(caller)).id, "encounter", caller.user)

    async def all(self, caller: Caller) -> dict[str, tuple[int, Setup]]:
        items = await shelves.items(self.services.db, await self._shelf(caller))
        setups = [(item.id, _SETUP.validate_json(item.body)) for item in items]
        return {setup.name: (id_, setup) for id_, setup in setups}

    async def _find(self, caller: Caller, typed: str) -> tuple[int, Setup]:
        saved = await self.all(caller)
        if not saved:
            raise Refusal("You have prepared nothing in this campaign. Use `/encounter prepare`.")
        return saved[find("prepared encounter called", typed, saved)]

    async def under(self, caller: Caller, typed: str | None, given: Setup) -> Setup:
        """The given options, laid over a prepared encounter if one is named."""
        return given.over((await self._find(caller, typed))[1]) if typed else given

    async def save(self, caller: Caller, setup: Setup) -> None:
        setup = replace(setup, name=checked_name(setup.name))
        if len(setup.scenario or "") > MAX_SCENARIO:
            raise BadInput(
                f"A saved scenario holds {MAX_SCENARIO:,} characters. Cut its dice and rounds."
            )
        table = await build_table(await Library.at(self.services, caller), setup)
        shelf, entry = (
            await self._shelf(caller),
            (fold(setup.name), _SETUP.dump_json(setup).decode(), 0),
        )
        async with self.services.db.write() as tx:
            shelves.put(tx, shelf, [entry])
            await require_space(tx, shelf, limits.PREPARED_PER_USER, "prepared encounters")
        foes = roll_call([figure.name for figure in table.state.sides[1].figures])
        await caller.tell(
            f"Saved **{esc(setup.name)}**: {foes}. Choose it under `saved:` in `/encounter start`"
            " or `/encounter forecast`."
        )

    async def show(self, caller: Caller, delete: str | None = None, page: int = 0) -> None:
        if delete:
            id_, _ = await self._find(caller, delete)
            async with self.services.db.write() as tx:
                shelves.remove(tx, id_)
        lines = tuple(
            f"**{esc(name)}** {esc(setup.foes or 'a scenario file')}"
            for name, (_, setup) in (await self.all(caller)).items()
        )
        screen = Screen(
            "Your prepared encounters", lines or ("None. `/encounter prepare` saves one.",)
        )
        await caller.outlet.whisper(paged(screen, Control("prepared"), page))

    async def turn_page(self, caller: Caller, press: Press) -> None:
        await self.show(caller, page=press.number(0))
