"""Starting an encounter, and taking or leaving a seat at it."""

from dataclasses import replace

from bot import limits
from bot.campaign.library import Library
from bot.campaign.screens import summary
from bot.core.caller import Caller
from bot.core.errors import Refusal
from bot.encounter import seats, wording
from bot.encounter.authority import look
from bot.encounter.pacing import dice_button
from bot.encounter.runner import encounters
from bot.encounter.screens.lobby import opening_screen
from bot.encounter.seats import FOES, PARTY
from bot.encounter.setup import Setup, afresh, build_snapshot
from bot.encounter.update import EncounterUpdate
from bot.fights.snapshots import EncounterSnapshot, Seat
from bot.fights.update import Purpose
from bot.ui.screen import note
from bot.ui.words import esc, roll_call
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Direct, Enlist, Promote, Protect, Remove
from poltroon.aacs.sheet import refit
from poltroon.bestiary import archetypes, as_character, renamed
from poltroon.errors import IllegalOrder
from poltroon.names import find, fold, numbered
from poltroon.profile import Profile
from poltroon.step import Step


async def start(caller: Caller, setup: Setup) -> None:
    await _open(caller, await build_snapshot(await Library.at(caller), setup))


async def _open(caller: Caller, snapshot: EncounterSnapshot) -> None:
    for promotion in (*_ranking(snapshot, PARTY), *_ranking(snapshot, FOES)):
        edit(snapshot.state, promotion)
    rules, players = snapshot.state.rules, seats.players(snapshot).values()
    await encounters.start(caller, snapshot, rules, "start", lambda u: u.people.update(players))


async def rematch(caller: Caller) -> None:
    seen = await look(caller, ended_too=True)
    old = seen.snapshot
    if not seats.figures_of(old, caller.user):
        seen.require_gm()
    players = {name: Seat(user) for name, user in seats.players(old).items()}
    snapshot = EncounterSnapshot(state=afresh(old), seats=players, settings=old.settings)
    # The seat stays with the same GM, whoever asked.
    await _open(replace(caller, user=seen.fight.row.owner_id), snapshot)


@encounters.handler(Purpose("join"))
async def join(update: EncounterUpdate, figure: str | None, side: str | None) -> None:
    await _seat(update, update.any_side(side) if side else PARTY, figure)


@encounters.handler(Purpose("join"))
async def press_join(update: EncounterUpdate) -> None:
    own, archetype = update.own, update.caller.press.choice
    if own and not archetype:
        raise Refusal(wording.ALREADY_IN.format(figures=roll_call([f.name for f in own])))
    for figure in own[-1:]:
        _unseat(update, figure.name)
    await _seat(update, own[-1].side if own else PARTY, None, archetype)


async def _seat(update: EncounterUpdate, side: int, typed: str | None, archetype: str = "") -> None:
    caller, snapshot, state = update.caller, update.snapshot, update.state
    mine = seats.figures_of(snapshot, caller.user)
    if len(mine) >= limits.FIGURES_PER_PLAYER and not update.is_gm:
        raise Refusal(wording.TOO_MANY_FIGURES.format(figures=len(mine)))
    unclaimed = {
        fold(f.name): f for f in state.sides[PARTY].standing if f.name not in snapshot.seats
    }
    figure = unclaimed.get(fold(typed or "")) if side == PARTY else None
    if figure is None:
        library = await Library.at(caller)
        profile, character = await _profile(library, update, typed, archetype)
        figure = state.named[_enlist(update, side, profile, library.campaign.wounds_carry)]
        if character is not None and library.campaign.wounds_carry:
            snapshot.characters[figure.name] = character
    take_seat(update, figure.name, caller.user)
    is_caster = next(iter(figure.stats.weapons.values())).entry.kind == "spell"
    if is_caster:
        update.play(Protect(figure.name))
    text = wording.JOINED_AS_CASTER if is_caster else wording.JOINED
    update.reply = note(text.format(sheet=summary(figure.sheet)))


def _enlist(update: EncounterUpdate, side: int, profile: Profile, wounds_carry: bool) -> str:
    (name,) = numbered(profile.name, 1, update.state.named)
    sheet = refit(update.state.rules, renamed(profile, name).sheet)
    try:
        update.play(Enlist(side, sheet, profile.wounds if wounds_carry else 0))
    except IllegalOrder as refusal:
        if refusal.reason == "not_standing":
            raise Refusal(wording.TOO_HURT.format(figure=esc(name))) from None
        raise
    update.snapshot.characters.pop(name, None)
    return name


@encounters.handler(Purpose("leave"))
async def leave(update: EncounterUpdate, typed: str | None = None) -> None:
    mine = (
        [update.figure(typed)] if typed else seats.figures_of(update.snapshot, update.caller.user)
    )
    names = [figure.name for figure in mine if figure.name in update.snapshot.seats]
    if not names:
        raise Refusal(wording.NO_SEAT)
    for name in names:
        _unseat(update, name)
    text = wording.LEFT_TO_THE_BOT if update.state.round else wording.LEFT
    update.confirm(text.format(figures=roll_call(names)))


@encounters.handler(Purpose("leader"))
async def choose_leader(update: EncounterUpdate, typed: str) -> None:
    figure = update.any_figure(typed)
    # Anyone on the side may choose beforehand; in the fight, only its leader hands over.
    if update.state.round or figure.side not in {own.side for own in update.own}:
        update.require_leads(figure.side)
    update.play(Promote(figure.name))
    update.settings.leader_chosen.add(figure.side)
    update.confirm(wording.LEADS.format(figure=esc(figure.name)))


@encounters.handler(Purpose("begin"))
async def begin(update: EncounterUpdate) -> None:
    update.require_gm()
    update.rebase()
    update.snapshot.round_step, update.settings.opening_range = update.step, update.state.range
    update.play(Step())
    view = seats.public_view(update.snapshot)
    update.play(Step())
    dice = dice_button(update.row.id, (update.step, update.step), (1, 1))
    update.fight.backlog.append(opening_screen(view, dice, update.fight.seed.commitment))


async def _profile(
    library: Library, update: EncounterUpdate, typed: str | None, archetype: str
) -> tuple[Profile, int | None]:
    """What the caller brings, and its id if it is a saved character."""
    name, present = library.player_name, update.state.named
    if archetype:
        return as_character(archetypes()[find("archetype", archetype, archetypes())], name), None
    linked = {id_ for figure, id_ in update.snapshot.characters.items() if figure in present}
    if typed:
        profile, character = await library.figure_as_typed(typed)
        if character in linked:
            raise Refusal(wording.ALREADY_HERE.format(figure=esc(profile.name)))
        return profile, character
    active = await library.active_character()
    is_new = active and not (fold(active.profile.name) in map(fold, present) and update.own)
    if active and is_new and active.id not in linked:
        return active.profile, active.id
    # Taking turns through the archetypes gives a mixed party with no choosing.
    kinds = list(archetypes().values())
    return as_character(kinds[len(seats.seated(update.snapshot)) % len(kinds)], name), None


def take_seat(update: EncounterUpdate, name: str, user: int) -> None:
    update.snapshot.seats[name] = Seat(user)
    update.people.add(user)
    side = update.state.named[name].side
    if side not in update.settings.temper_chosen:
        update.play(Direct(side, "fearless"))
    _rerank(update, side)


def _unseat(update: EncounterUpdate, name: str) -> None:
    del update.snapshot.seats[name]
    if not update.state.round:
        side = update.state.named[name].side
        update.play(Remove(name))
        update.snapshot.characters.pop(name, None)
        _rerank(update, side)


def _rerank(update: EncounterUpdate, side: int) -> None:
    for promotion in [] if update.state.round else _ranking(update.snapshot, side):
        update.play(promotion)


def _ranking(snapshot: EncounterSnapshot, side: int) -> list[Promote]:
    """The fittest leader first, and players before the bot's figures, so that a person leads."""
    line = snapshot.state.sides[side].standing
    if not line:
        return []
    ranked = sorted(line, key=lambda figure: figure.name not in snapshot.seats)
    fittest = max(ranked, key=lambda f: (f.name in snapshot.seats, f.sheet.leadership))
    leader = line[0] if side in snapshot.settings.leader_chosen else fittest
    ranked.sort(key=lambda figure: figure is not leader)
    return [] if ranked == line else [Promote(figure.name) for figure in reversed(ranked)]
