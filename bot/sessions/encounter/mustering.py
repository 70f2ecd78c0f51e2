"""Starting an encounter, and taking or leaving a seat at it."""

from dataclasses import replace

from bot import limits
from bot.sessions.caller import Caller, Press
from bot.sessions.encounter import seats
from bot.sessions.encounter.host import Encounters, Sitting
from bot.sessions.encounter.pacing import dice_button
from bot.sessions.encounter.seats import FOES, PARTY
from bot.sessions.encounter.setup import Setup, afresh, build_table
from bot.sessions.library import Library
from bot.tables import EncounterTable, Seat
from bot.text import muster, sheets
from bot.text.refusals import Refusal
from bot.text.screen import Control, note
from bot.text.words import esc, roll_call
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Direct, Enlist, Promote, Protect, Remove
from poltroon.aacs.sheet import refit
from poltroon.bestiary import archetypes, as_character, renamed
from poltroon.errors import IllegalOrder
from poltroon.moves import Step
from poltroon.names import find, fold, numbered
from poltroon.profile import Profile
from poltroon.rulebook import Rulebook


class Mustering:
    def __init__(self, host: Encounters) -> None:
        self.host = host

    async def start(self, caller: Caller, setup: Setup) -> None:
        library = await Library.at(self.host.services, caller)
        await self._open(caller, await build_table(library, setup), library.rules)

    async def _open(self, caller: Caller, table: EncounterTable, rules: Rulebook) -> None:
        for side in (PARTY, FOES):
            for promotion in _ranking(table, side):
                edit(table.state, promotion)
        async with self.host.open(caller, table, rules, "start") as action:
            action.people |= set(seats.players(table).values())

    async def rematch(self, caller: Caller, press: Press) -> None:
        authority = await self.host.look(caller, press.control, ended_too=True)
        old = authority.fight.table
        if not seats.figures_of(old, caller.user):
            authority.require_gm()
        table = EncounterTable(
            state=afresh(old),
            seats={name: Seat(user) for name, user in seats.players(old).items()},
            opening_range=old.opening_range,
            led_by_gm=old.led_by_gm,
            leader_chosen=old.leader_chosen,
            temper_chosen=old.temper_chosen,
            slow=old.slow,
            hold=old.hold,
            hidden=old.hidden,
            timer=old.timer,
        )
        # The seat stays with the same GM, whoever asked.
        await self._open(
            replace(caller, user=authority.fight.row.owner_id), table, authority.fight.rules
        )

    async def join(self, caller: Caller, figure: str | None, side: str | None) -> None:
        async with self.host.sit(caller, "join") as sitting:
            number = sitting.authority.any_side(side) if side else PARTY
            await self._seat(sitting, number, figure)

    async def press_join(self, caller: Caller, press: Press) -> None:
        async with self.host.sit(caller, "join", press.control) as sitting:
            own = sitting.authority.own
            if own and not press.choice:
                raise Refusal(
                    f"You are in, as {roll_call([figure.name for figure in own])}."
                    " `/encounter join` adds another figure."
                )
            for figure in own[-1:]:
                _unseat(sitting, figure.name)
            await self._seat(sitting, own[-1].side if own else PARTY, None, press.choice)

    async def _seat(
        self, sitting: Sitting, side: int, typed: str | None, archetype: str = ""
    ) -> None:
        caller, table, state = sitting.action.caller, sitting.table, sitting.state
        mine = seats.figures_of(table, caller.user)
        if len(mine) >= limits.FIGURES_PER_PLAYER and not sitting.authority.is_gm:
            raise Refusal(f"You run {len(mine)} figures, which is the limit. Ask the GM for more.")
        unclaimed = {
            fold(f.name): f for f in state.sides[PARTY].standing if f.name not in table.seats
        }
        figure = unclaimed.get(fold(typed or "")) if side == PARTY else None
        if figure is None:
            library = await Library.at(self.host.services, caller)
            profile, character = await _profile(library, sitting, typed, archetype)
            figure = state.named[
                self._enlist(sitting, side, profile, library.campaign.wounds_carry)
            ]
            if character is not None and library.campaign.wounds_carry:
                table.characters[figure.name] = character
        take_seat(sitting, figure.name, caller.user)
        is_caster = any(arm.weapon.kind == "spell" for arm in list(figure.kit.arms.values())[:1])
        if is_caster:
            sitting.play(Protect(figure.name))
        cover = " Casters start protected; `/guard` changes that." * is_caster
        sitting.action.reply = note(f"You fight as {sheets.summary(figure.sheet)}.{cover}")

    def _enlist(self, sitting: Sitting, side: int, profile: Profile, wounds_carry: bool) -> str:
        (name,) = numbered(profile.name, 1, sitting.state.named)
        sheet = refit(sitting.state.rules, renamed(profile, name).sheet)
        try:
            sitting.play(Enlist(side, sheet, profile.wounds if wounds_carry else 0))
        except IllegalOrder as refusal:
            if refusal.reason == "not_standing":
                raise Refusal(f"{esc(name)} is too badly hurt to fight. `/rest` first.") from None
            raise
        sitting.table.characters.pop(name, None)
        return name

    async def leave(
        self, caller: Caller, typed: str | None = None, control: Control | None = None
    ) -> None:
        async with self.host.sit(caller, "leave", control) as sitting:
            authority = sitting.authority
            leaving = (
                [authority.figure(typed)] if typed else seats.figures_of(sitting.table, caller.user)
            )
            names = [figure.name for figure in leaving if figure.name in sitting.table.seats]
            if not names:
                raise Refusal(
                    "You have no such seat to leave. `/gm remove` takes out other figures."
                )
            for name in names:
                _unseat(sitting, name)
            fate = "The bot now leads {}." if sitting.state.round else "{} left."
            sitting.reply(fate.format(roll_call(names)))

    async def press_leave(self, caller: Caller, press: Press) -> None:
        await self.leave(caller, control=press.control)

    async def choose_leader(self, caller: Caller, typed: str) -> None:
        async with self.host.sit(caller, "leader") as sitting:
            authority = sitting.authority
            figure = authority.any_figure(typed)
            # Anyone on the side may choose beforehand; in the fight, only its leader hands over.
            if sitting.state.round or figure.side not in {own.side for own in authority.own}:
                authority.require_leads(figure.side)
            sitting.play(Promote(figure.name))
            sitting.table.leader_chosen.add(figure.side)
            sitting.reply(f"{esc(figure.name)} leads.")

    async def begin(self, caller: Caller, press: Press) -> None:
        async with self.host.sit(caller, "begin", press.control) as sitting:
            sitting.authority.require_gm()
            action, table, fight = sitting.action, sitting.table, sitting.fight
            action.rebase()
            table.events, table.heard, table.round_step = [], False, action.step
            table.opening_range = table.state.range
            sitting.play(Step())
            view = seats.public_view(table)
            sitting.play(Step())
            dice = dice_button(fight.row.id, (action.step, action.step), (1, 1))
            fight.backlog.append(muster.opening_screen(view, dice, fight.seed.commitment))


async def _profile(
    library: Library, sitting: Sitting, typed: str | None, archetype: str
) -> tuple[Profile, int | None]:
    """What the caller brings, and its id if it is a saved character."""
    name = library.player_name
    if archetype:
        return as_character(archetypes()[find("archetype", archetype, archetypes())], name), None
    present = {fold(figure.name) for figure in sitting.state.figures()}
    if typed:
        profile, character = await library.figure_as_typed(typed)
        if character is not None and character in _linked(sitting):
            raise Refusal(f"{esc(profile.name)} is already in this fight.")
        return profile, character
    active = await library.active_character()
    is_new = active and not (fold(active.profile.name) in present and sitting.authority.own)
    if active and is_new and active.id not in _linked(sitting):
        return active.profile, active.id
    # Taking turns through the archetypes gives a mixed party with no choosing.
    kinds = list(archetypes().values())
    return as_character(kinds[len(seats.seated(sitting.table)) % len(kinds)], name), None


def _linked(sitting: Sitting) -> set[int]:
    return {id_ for name, id_ in sitting.table.characters.items() if name in sitting.state.named}


def take_seat(sitting: Sitting, name: str, user: int) -> None:
    sitting.table.seats[name] = Seat(user)
    sitting.action.people.add(user)
    side = sitting.state.named[name].side
    if side not in sitting.table.temper_chosen:
        sitting.play(Direct(side, "fearless"))
    _rerank(sitting, side)


def _unseat(sitting: Sitting, name: str) -> None:
    del sitting.table.seats[name]
    if not sitting.state.round:
        side = sitting.state.named[name].side
        sitting.play(Remove(name))
        sitting.table.characters.pop(name, None)
        _rerank(sitting, side)


def _rerank(sitting: Sitting, side: int) -> None:
    for promotion in [] if sitting.state.round else _ranking(sitting.table, side):
        sitting.play(promotion)


def _ranking(table: EncounterTable, side: int) -> list[Promote]:
    """The fittest leader first, and players before the bot's figures, so that a person leads."""
    line = table.state.sides[side].standing
    if not line:
        return []
    ranked = sorted(line, key=lambda figure: figure.name not in table.seats)
    fittest = max(ranked, key=lambda figure: (figure.name in table.seats, figure.sheet.leadership))
    leader = line[0] if side in table.leader_chosen else fittest
    ranked.sort(key=lambda figure: figure is not leader)
    return [] if ranked == line else [Promote(figure.name) for figure in reversed(ranked)]
