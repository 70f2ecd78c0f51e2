"""Taking a seat at an encounter, with the GM's consent where that is needed, and leaving it."""

from collections import deque
from dataclasses import replace

from bot import limits
from bot.campaign.library import Library
from bot.campaign.screens import summary
from bot.core.caller import Person
from bot.core.errors import Refusal
from bot.encounter import wording
from bot.encounter.runner import encounters
from bot.encounter.state import custody, seats
from bot.encounter.state.seats import PARTY
from bot.encounter.state.update import EncounterUpdate
from bot.fights.snapshots import EncounterSnapshot, Newcomer, Seat
from bot.fights.update import Purpose
from bot.ui.screen import note
from bot.ui.words import esc, mention, roll_call
from poltroon.aacs.orders import Enlist, Promote, Protect, Remove
from poltroon.aacs.state import Figure
from poltroon.errors import IllegalOrder
from poltroon.figures.bestiary import (
    all_archetypes,
    archetypes,
    as_character,
    find_archetype,
    has_powers,
    is_stock_foe,
    kind_of,
    renamed,
)
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import Sheet, refit
from poltroon.text.names import find_exactly, fold, numbered

MOST_REFUSALS = 2  # of one person's requests to join one fight


@encounters.handler(Purpose("join"))
async def join(update: EncounterUpdate, figure: str | None, side: str | None) -> None:
    await _join(update, update.any_side(side) if side else PARTY, figure)


@encounters.handler(Purpose("join"))
async def press_join(update: EncounterUpdate) -> None:
    own, archetype = update.own, update.caller.press.choice
    if own and not archetype:
        raise Refusal(wording.ALREADY_IN.format(figures=roll_call([f.name for f in own])))
    if own and update.settings.victories and not update.is_gm:
        raise Refusal(wording.NO_SWAP_IN_A_RUN)
    for figure in own[-1:]:
        await _unseat(update, figure.name)
    await _join(update, own[-1].side if own else PARTY, None, archetype, is_swap=bool(own))


async def _join(
    update: EncounterUpdate,
    side: int,
    typed: str | None,
    archetype: str = "",
    is_swap: bool = False,
) -> None:
    caller, snapshot, is_trusted = update.caller, update.snapshot, update.is_gm or is_swap
    mine = seats.figures_of(snapshot, caller.user)
    if update.settings.closed and not is_trusted:
        raise Refusal(wording.TABLE_CLOSED)
    if len(mine) >= limits.FIGURES_PER_PLAYER and not update.is_gm:
        raise Refusal(wording.TOO_MANY_FIGURES.format(figures=len(mine)))
    newcomer = await _newcomer(update, side, typed, archetype)
    if is_trusted or not _needs_consent(update, newcomer):
        snapshot.requests.pop(caller.user, None)
        figure = _seat(update, Person(caller.user, caller.name), newcomer)
        text = wording.JOINED_AS_CASTER if figure.stats.is_caster else wording.JOINED
        update.reply = note(text.format(sheet=_introduction(update, figure.sheet)))
        return
    if snapshot.turned_away.count(caller.user) >= MOST_REFUSALS:
        raise Refusal(wording.TURNED_AWAY_FOR_GOOD)
    if len(snapshot.requests.keys() - {caller.user}) >= limits.REQUESTS_TO_JOIN:
        raise Refusal(wording.TOO_MANY_REQUESTS.format(most=limits.REQUESTS_TO_JOIN))
    snapshot.requests[caller.user], update.is_aside = newcomer, True
    update.introduce(caller.user, caller.name)
    update.reply = note(wording.ASKED_THE_GM.format(figure=esc(newcomer.profile.name)))


def _introduction(update: EncounterUpdate, sheet: Sheet) -> str:
    if kind := kind_of(base := update.state.rules.base, sheet):
        return f"**{esc(sheet.name)}**, {kind}. {all_archetypes(base)[kind].about.rstrip('.')}"
    return summary(sheet)


def _needs_consent(update: EncounterUpdate, newcomer: Newcomer) -> bool:
    """Before the fight a player may bring several, since Begin is the GM's consent to those."""
    user, snapshot, rules = update.caller.user, update.snapshot, update.state.rules
    sheet = newcomer.profile.sheet
    if newcomer.is_claim and sheet.name in snapshot.vacated:
        return snapshot.vacated[sheet.name] != user
    if newcomer.side != PARTY or is_stock_foe(rules, sheet):
        return True
    is_back = user in snapshot.people() or user in snapshot.vacated.values()
    return _is_under_way(update) and (is_back or has_powers(rules.base, sheet))


def _is_under_way(update: EncounterUpdate) -> bool:
    return bool(update.state.round or update.settings.victories)


async def _newcomer(
    update: EncounterUpdate, side: int, typed: str | None, archetype: str
) -> Newcomer:
    for figure in update.state.sides[PARTY].standing if side == PARTY else []:
        if figure.name not in update.snapshot.seats and fold(figure.name) == fold(typed or ""):
            return Newcomer(side, Profile(figure.sheet), is_claim=True)
    library = await Library.at(update.caller)
    profile, character = await _profile(library, update, typed, archetype)
    profile = replace(profile, sheet=refit(update.state.rules, profile.sheet))
    if not library.campaign.wounds_carry or update.settings.practice:
        return Newcomer(side, replace(profile, wounds=0, spent={}), source=character)
    if profile.is_dead:
        raise Refusal(wording.DEAD.format(figure=esc(profile.name)))
    return Newcomer(side, library.as_it_joins(profile), character, source=character)


async def _profile(
    library: Library, update: EncounterUpdate, typed: str | None, archetype: str
) -> tuple[Profile, int | None]:
    """What the caller brings, and its id if it is a saved character."""
    name, present, linked = library.player_name, update.state.named, _linked(update)
    if archetype:
        return as_character(find_archetype(update.state.rules.base, archetype), name), None
    if typed:
        profile, character = await library.figure_as_typed(typed)
        if character in linked:
            raise Refusal(wording.ALREADY_HERE.format(figure=esc(profile.name)))
        return profile, character
    active = await library.active_character()
    is_new = active and not (fold(active.profile.name) in map(fold, present) and update.own)
    if active and is_new and active.id not in linked:
        return active.profile, active.id
    # Taking turns through the kinds that nobody has gives a mixed party with no choosing.
    base = update.state.rules.base
    played = [kind_of(base, figure.sheet) for figure in seats.seated(update.snapshot)]
    kinds = deque(archetypes(base).values())
    kinds.rotate(-len(played))
    kind = min(kinds, key=lambda kind: played.count(kind.name))
    return as_character(kind, name), None


def _linked(update: EncounterUpdate) -> set[int]:
    links = update.snapshot.characters | update.snapshot.sources
    return {id_ for name, id_ in links.items() if name in update.state.named}


@encounters.handler(Purpose("admit"))
async def admit(update: EncounterUpdate) -> None:
    """The GM's answer to a request."""
    update.require_gm()
    press, user = update.caller.press, update.caller.press.number(0)
    newcomer = update.snapshot.requests.pop(user, None)
    if not newcomer or seats.request_token(newcomer) != press.arg(1):
        raise Refusal(wording.REQUEST_GONE)
    if press.number(2):
        figure = _seat(update, Person(user, ""), newcomer)
        update.confirm(wording.ADMITTED.format(figure=esc(figure.name)))
    else:
        update.snapshot.turned_away.append(user)
        update.is_aside = True
        update.fight.backlog.append(note(wording.TURNED_AWAY.format(user=mention(user))))
        update.confirm(wording.DECLINED)


def _seat(update: EncounterUpdate, player: Person, newcomer: Newcomer) -> Figure:
    name = newcomer.profile.name
    if name in update.snapshot.seats if newcomer.is_claim else newcomer.source in _linked(update):
        raise Refusal(wording.ALREADY_HERE.format(figure=esc(name)))
    figure = update.state.figure(name if newcomer.is_claim else _enlist(update, newcomer))
    take_seat(update, figure.name, player)
    if figure.stats.is_caster:
        update.play(Protect(figure.name))
    update.deed = wording.DID_JOIN.format(figure=figure.name)
    return figure


def _enlist(update: EncounterUpdate, newcomer: Newcomer) -> str:
    snapshot, profile = update.snapshot, newcomer.profile
    (name,) = numbered(profile.name, 1, [figure.name for figure in update.state.everyone()])
    try:
        update.play(
            Enlist(
                newcomer.side,
                renamed(profile, name).sheet,
                profile.wounds,
                spent=profile.spent or None,
                duel=profile.duel or None,
            )
        )
    except IllegalOrder as refusal:
        if refusal.reason == "not_standing":
            raise Refusal(wording.TOO_HURT.format(figure=esc(name))) from None
        raise
    snapshot.unlink(name)
    if newcomer.source:
        snapshot.sources[name] = newcomer.source
    if newcomer.character:
        snapshot.settled_uses[newcomer.character] = dict(profile.spent)
        snapshot.characters[name] = newcomer.character
        snapshot.settled[newcomer.character] = profile.wounds
    return name


@encounters.handler(Purpose("leave"))
async def leave(update: EncounterUpdate, typed: str | None = None) -> None:
    snapshot, user = update.snapshot, update.caller.user
    mine = seats.figures_of(snapshot, user)
    if typed:
        mine = [update.figure(find_exactly("figure called", typed, update.known))]
    elif not mine and user in snapshot.requests:
        del snapshot.requests[user]
        update.is_aside = True
        update.confirm(wording.REQUEST_WITHDRAWN)
        return
    if not (names := [figure.name for figure in mine if figure.name in snapshot.seats]):
        raise Refusal(wording.NO_SEAT)
    for name in names:
        await _unseat(update, name)
    update.deed = wording.DID_LEAVE.format(figure=names[0])
    text = wording.LEFT_TO_THE_BOT if update.state.round else wording.LEFT
    update.confirm(text.format(figures=roll_call(names)))


def take_seat(update: EncounterUpdate, name: str, player: Person) -> None:
    update.snapshot.seats[name] = Seat(player.user)
    update.introduce(*player)
    _rerank(update, update.state.named[name].side)


def vacate(update: EncounterUpdate, name: str) -> None:
    if (seat := update.snapshot.seats.pop(name, None)) and _is_under_way(update):
        update.snapshot.vacated[name] = seat.user


async def _unseat(update: EncounterUpdate, name: str) -> None:
    vacate(update, name)
    if not update.state.round:
        await custody.carry_out(update, [name])
        side = update.state.named[name].side
        update.play(Remove(name))
        update.snapshot.unlink(name)
        _rerank(update, side)


def _rerank(update: EncounterUpdate, side: int) -> None:
    for promotion in [] if update.state.round else ranking(update.snapshot, side):
        update.play(promotion)


def ranking(snapshot: EncounterSnapshot, side: int) -> list[Promote]:
    """The fittest leader first, and players before the bot's figures, so that a person leads."""
    line = snapshot.state.sides[side].standing
    if not line or (side != PARTY and not any(f.name in snapshot.seats for f in line)):
        return []
    ranked = sorted(line, key=lambda figure: figure.name not in snapshot.seats)
    fittest = max(ranked, key=lambda f: (f.name in snapshot.seats, f.sheet.leadership))
    leader = line[0] if side in snapshot.settings.leader_chosen else fittest
    ranked.sort(key=lambda figure: figure is not leader)
    return [] if ranked == line else [Promote(figure.name) for figure in reversed(ranked)]
