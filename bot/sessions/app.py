"""All the sessions, put together for Discord or the terminal."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from bot.sessions.administration import Administration
from bot.sessions.caller import Caller, Press, Repeat, Undelivered
from bot.sessions.duels import Duels
from bot.sessions.encounter.accounts import Accounts
from bot.sessions.encounter.forecasts import Forecasts
from bot.sessions.encounter.gm import GmTools
from bot.sessions.encounter.hints import OrderHints
from bot.sessions.encounter.host import Encounters
from bot.sessions.encounter.mustering import Mustering
from bot.sessions.encounter.orders import Orders
from bot.sessions.encounter.panel import Panels
from bot.sessions.encounter.prepared import Prepared
from bot.sessions.encounter.rescue import Rescue
from bot.sessions.honours import Honours
from bot.sessions.host import Host
from bot.sessions.house_rules import HouseRules
from bot.sessions.privacy import Privacy
from bot.sessions.proofs import Proofs
from bot.sessions.reference import Reference
from bot.sessions.rosters import Rosters
from bot.sessions.services import Services
from bot.sessions.tournaments import Tournaments
from bot.sessions.upkeep import Upkeep
from bot.text.refusals import Refusal, wording
from bot.text.screen import note
from bot.text.words import esc
from poltroon.errors import PoltroonError
from storage.errors import StorageError

log = logging.getLogger(__name__)

Handler = Callable[[Caller, Press], Awaitable[None]]


class App:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.duels = Duels(services)
        self.tournaments = Tournaments(services)
        self.encounters = encounters = Encounters(services)
        self.hosts: dict[str, Host[Any]] = {
            h.kind: h for h in (self.duels, self.tournaments, encounters)
        }
        self.mustering = Mustering(encounters)
        self.orders = Orders(encounters)
        self.panels = Panels(encounters)
        self.gm = GmTools(encounters)
        self.rescue = Rescue(encounters)
        self.accounts = Accounts(encounters)
        self.forecasts = Forecasts(encounters)
        self.hints = OrderHints(encounters)
        self.reference = Reference(encounters)
        self.prepared = Prepared(services)
        self.characters = Rosters(services, "character")
        self.monsters = Rosters(services, "monster")
        self.house_rules = HouseRules(services)
        self.administration = Administration(services)
        self.honours = Honours(services)
        self.proofs = Proofs(services, self.hosts)
        self.privacy = Privacy(services, self.hosts)
        self.upkeep = Upkeep(services, self.hosts)
        self.verbs = self._verbs()

    def _verbs(self) -> dict[str, Handler]:
        """Old messages hold these in their custom ids. Add verbs; never rename or drop one."""
        verbs: dict[str, Handler] = {
            "accept": self.duels.accept,
            "decline": self.duels.call_off,
            "withdraw": self.duels.call_off,
            "roll": self.duels.roll,
            "choose": self.duels.choose,
            "yield": self.duels.give_in,
            "rolls": self.duels.rolls,
            "rematch": self.duels.rematch,
            "join": self.mustering.press_join,
            "leave": self.mustering.press_leave,
            "begin": self.mustering.begin,
            "again": self.mustering.rematch,
            "lead": self.orders.press_lead,
            "order": self.orders.press_order,
            "surrender": self.orders.press_surrender,
            "panel": self.panels.open,
            "pick": self.panels.pick,
            "cover": self.panels.cover,
            "act": self.panels.act,
            "aid": self.panels.aid,
            "tend": self.panels.tend,
            "write": self.panels.write,
            "written": self.panels.written,
            "gm": self.gm.open_panel,
            "next": self.gm.press_next,
            "resolve": self.gm.press_resolve,
            "end": self.gm.press_end,
            "undo": self.rescue.press_undo,
            "range": self.gm.press_range,
            "set": self.gm.press_set,
            "ruling": self.gm.open_ruling,
            "ruled": self.gm.ruled,
            "dice": self.accounts.dice,
            "export": self.accounts.press_export,
            "prepared": self.prepared.turn_page,
            "enter": self.tournaments.enter,
            "scratch": self.tournaments.scratch,
            "draw": self.tournaments.draw,
            "cancel": self.tournaments.cancel,
            "ready": self.tournaments.ready,
            "time": self.tournaments.call_time,
            "bracket": self.tournaments.show_bracket,
            "bout": self.tournaments.rolls,
            "verify": self.proofs.press_verify,
            "rules": self.reference.press_rules,
            "bestiary": self.reference.press_bestiary,
            "houserules": self.house_rules.show,
            "campaigns": self.administration.show,
            "campaign-delete": self.administration.delete,
            "data-export": self.privacy.export_more,
            "data-delete": self.privacy.delete,
        }
        for roster in (self.characters, self.monsters):
            verbs |= {
                f"{roster.kind}-form": roster.submitted,
                f"{roster.kind}-fix": roster.fix,
                f"{roster.kind}-pasted": roster.pasted,
                f"{roster.kind}-preview": roster.preview,
                f"{roster.kind}-save": roster.save_import,
                f"{roster.kind}-drop": roster.drop_import,
                f"{roster.kind}-list": roster.show_all,
            }
        return verbs

    async def press(self, caller: Caller, press: Press) -> None:
        if press.control.verb not in self.verbs:
            raise Refusal("I do not know that button. Nothing was changed.")
        await self.verbs[press.control.verb](caller, press)


async def explain(caller: Caller, error: BaseException) -> None:
    """The one place where a failure becomes a private message."""
    if isinstance(error, Repeat):
        return
    if isinstance(error, PoltroonError):
        text = wording(error)
    elif isinstance(error, StorageError):
        log.error("%s", error)
        text = (
            "I could not save that, and nothing was changed. Tell the bot's host:"
            f" {esc(str(error))}"
        )
    elif isinstance(error, Undelivered):
        text = f"I could not post that here. {error.advice or 'Try again in a moment.'}"
    else:
        log.error("An interaction failed", exc_info=error)
        text = (
            "Something went wrong on my side. The fight is safe; `/encounter status` shows where"
            " it stands."
        )
    await caller.outlet.warn(note(text))
