"""The GM's tools. Each shows on the board, and in the record under a name that starts `gm`."""

from typing import Literal

from bot.sessions.caller import Caller, Press, keeping
from bot.sessions.encounter import seats
from bot.sessions.encounter.host import Encounters, Sitting
from bot.sessions.encounter.mustering import take_seat
from bot.sessions.encounter.orders import short_text
from bot.sessions.encounter.pacing import Fill
from bot.sessions.encounter.seats import FOES
from bot.sessions.encounter.setup import enlistments, named_groups
from bot.sessions.library import Library
from bot.text.panels import writing_form
from bot.text.refusals import Refusal
from bot.text.screen import Control, Screen
from bot.text.words import band, duration, esc, listed, mention, parse_duration, roll_call
from poltroon.aacs import orders as o
from poltroon.errors import IllegalOrder
from poltroon.names import checked_name


class GmTools:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    async def open_panel(self, caller: Caller, press: Press) -> None:
        authority = await self.host.look(caller, press.control, ended_too=True)
        authority.require_gm()
        await caller.outlet.whisper(self.host.gm_panel(authority.fight))

    async def play_on(self, caller: Caller, fill: Fill, control: Control | None = None) -> None:
        async with self.host.sit(caller, f"resolve {fill}", control) as sitting:
            # A round that is waiting for nobody can be sent on by any player.
            idle = not (seats.awaited(sitting.fight) or sitting.table.hold)
            if not (fill == "round" and idle and sitting.authority.own):
                sitting.authority.require_gm()
            if not sitting.state.round:
                raise IllegalOrder("not_begun")
            sitting.fill = fill
            if control:
                sitting.reply("Resolved.")

    async def press_next(self, caller: Caller, press: Press) -> None:
        await self.play_on(caller, "round", press.control)

    async def press_resolve(self, caller: Caller, press: Press) -> None:
        await self.play_on(caller, "fight", press.control)

    async def end(self, caller: Caller, control: Control | None = None) -> None:
        async with self.host.sit(caller, "end", control) as sitting:
            if not caller.manages_channel:
                sitting.authority.require_gm()
            sitting.play(o.CallOff())
            sitting.reply("Ended." + " `/gm undo` takes that back." * bool(sitting.state.round))

    async def press_end(self, caller: Caller, press: Press) -> None:
        await self.end(caller, press.control)

    async def set_range(self, caller: Caller, number: int, control: Control | None = None) -> None:
        async with self.host.sit_as_gm(caller, "gm range", control) as sitting:
            sitting.play(o.SetRange(number))
            sitting.reply(f"The range is {band(sitting.state.range)}.")

    async def press_range(self, caller: Caller, press: Press) -> None:
        await self.set_range(caller, int(press.choice), press.control)

    async def wound(self, caller: Caller, typed: str, amount: int) -> None:
        async with self.host.sit_as_gm(caller, "gm wound" if amount > 0 else "gm heal") as sitting:
            figure = sitting.authority.any_figure(typed)
            sitting.play(o.Wound(figure.name, amount))
            sitting.reply(f"{esc(figure.name)} has {figure.wounds} wounds and is {figure.status}.")

    async def grant(self, caller: Caller, typed: str, name: str, value: int, rounds: int) -> None:
        async with self.host.sit_as_gm(caller, "gm modifier") as sitting:
            figure = sitting.authority.any_figure(typed)
            sitting.play(o.Grant(figure.name, checked_name(name), value, rounds))
            sitting.reply(f"{esc(figure.name)}'s modifiers are changed, from this round.")

    async def reinforce(self, caller: Caller, typed: str, side: str | None) -> None:
        async with self.host.sit_as_gm(caller, "gm reinforce") as sitting:
            groups = await named_groups(await Library.at(self.host.services, caller), typed)
            arrivals = enlistments(
                sitting.state, sitting.authority.any_side(side) if side else FOES, groups
            )
            for arrival in arrivals:
                sitting.play(arrival)
                sitting.table.seats.pop(arrival.sheet.name, None)
                sitting.table.characters.pop(arrival.sheet.name, None)
            sitting.reply(f"{roll_call([arrival.sheet.name for arrival in arrivals])} joined.")

    async def remove(self, caller: Caller, typed: str) -> None:
        async with self.host.sit_as_gm(caller, "gm remove") as sitting:
            name = sitting.authority.any_figure(typed).name
            sitting.play(o.Remove(name))
            sitting.reply(f"{esc(name)} is removed.")

    async def hand(self, caller: Caller, typed: str, user: int | None) -> None:
        """A player may also hand over their own figure."""
        async with self.host.sit(caller, "gm hand") as sitting:
            figure = sitting.authority.any_figure(typed)
            if figure not in sitting.authority.own:
                sitting.authority.require_gm()
            if user is None:
                sitting.table.seats.pop(figure.name, None)
            else:
                take_seat(sitting, figure.name, user)
            self._announce(
                sitting, f"{esc(figure.name)} is now led by {mention(user) if user else 'the bot'}."
            )

    async def hand_seat(self, caller: Caller, user: int) -> None:
        async with self.host.sit_as_gm(caller, "gm seat") as sitting:
            sitting.fight.row.owner_id = user
            sitting.action.people.add(user)
            self._announce(sitting, f"{mention(user)} is now the GM.")

    def _announce(self, sitting: Sitting, text: str) -> None:
        sitting.fight.backlog.append(Screen(lines=(text,)))

    async def lead(
        self, caller: Caller, side: str | None, by: Literal["gm", "bot"] | None, direct: o.Direct
    ) -> None:
        async with self.host.sit_as_gm(caller, "gm lead") as sitting:
            table = sitting.table
            direct.side = number = sitting.authority.any_side(side) if side else FOES
            sitting.play(direct)
            if direct.temper:
                table.temper_chosen.add(number)
            if by == "gm" or not (by or direct.temper or direct.doctrine):
                table.led_by_gm.add(number)
            elif by == "bot":
                table.led_by_gm.discard(number)
            led = sitting.state.sides[number]
            leader = "you" if number in table.led_by_gm else "the bot"
            sitting.reply(
                f"{esc(led.name)}: {led.temper}, {led.doctrine}; figures with no player are led by"
                f" {leader}."
            )

    async def settings(
        self,
        caller: Caller,
        *,
        slow: bool | None = None,
        timer: str | None = None,
        hold: bool | None = None,
        hidden: bool | None = None,
        control: Control | None = None,
    ) -> None:
        async with self.host.sit_as_gm(
            caller, "settings", control, ended_too=hidden is not None
        ) as sitting:
            table = sitting.table
            table.slow = table.slow if slow is None else slow
            table.hold = table.hold if hold is None else hold
            table.hidden = table.hidden if hidden is None else hidden
            if timer is not None:
                table.timer = parse_timer(timer)
            facts = [
                "slow pace" if table.slow else "live pace",
                f"{duration(table.timer)} to answer" if table.timer else "no timer",
                "you resolve each round" if table.hold else "rounds resolve by themselves",
                "foes' numbers " + ("hidden" if table.hidden else "shown"),
            ]
            sitting.reply(f"Now: {listed(facts)}.")

    async def press_set(self, caller: Caller, press: Press) -> None:
        value = bool(press.number(1))
        hold, hidden = (value, None) if press.arg(0) == "hold" else (None, value)
        await self.settings(caller, hold=hold, hidden=hidden, control=press.control)

    async def rule(
        self, caller: Caller, text: str, typed: str | None, control: Control | None = None
    ) -> None:
        async with keeping(text), self.host.sit_as_gm(caller, "ruling", control) as sitting:
            if control:
                name = seats.untoken(control.args[0], sitting.state.named)
            else:
                name = (
                    sitting.authority.any_figure(typed).name
                    if typed
                    else self._first_ruling(sitting.fight)
                )
            sitting.play(o.Rule(name, short_text(text)))
            sitting.reply("It will be in the round's report.")

    def _first_ruling(self, fight: seats.EncounterFight) -> str:
        for name, _ in seats.rulings(fight.table):
            return name
        raise Refusal("Nobody is waiting for a ruling.")

    async def open_ruling(self, caller: Caller, press: Press) -> None:
        authority = await self.host.look(caller, press.control)
        authority.require_gm()
        name = self._first_ruling(authority.fight)
        await caller.outlet.ask(
            writing_form(press.control.to("ruled", seats.token(name)), "ruling", name)
        )

    async def ruled(self, caller: Caller, press: Press) -> None:
        await self.rule(caller, press.fields.get("text", ""), None, press.control)


def parse_timer(typed: str) -> int | None:
    return None if typed.strip().lower() in ("off", "none", "no", "0") else parse_duration(typed)
