"""From what a GM typed to an encounter that is ready for players."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import partial
from typing import Literal

from bot.campaign.library import Library
from bot.encounter import wording
from bot.encounter.state.seats import FOES, PARTY
from bot.fights.snapshots import EncounterSettings, EncounterSnapshot
from poltroon.aacs.edits import edit
from poltroon.aacs.orders import Direct, DoctrineName, Edit, Enlist, Rename, Temper
from poltroon.aacs.scenario import Scenario, read_scenario
from poltroon.aacs.selection import find_figures, with_waves
from poltroon.aacs.state import Encounter, Force
from poltroon.dice import RandomDice
from poltroon.errors import IllegalOrder
from poltroon.figures.foe_lists import parse_foes
from poltroon.figures.foes import Group, muster, ringleader, side_name
from poltroon.figures.profile import Profile
from poltroon.figures.sheet import refit
from poltroon.forecasts.balance import Difficulty, enlistments
from poltroon.rulebook.book import Rulebook


@dataclass(frozen=True, kw_only=True)
class SettingChanges:
    """None leaves a setting as it is."""

    slow: bool | None = None
    timer: int | None = None  # 0 turns it off
    hold: bool | None = None
    hidden: bool | None = None
    closed: bool | None = None

    def apply_to(self, settings: EncounterSettings) -> None:
        for item in fields(SettingChanges):
            if (value := getattr(self, item.name)) is not None:
                setattr(settings, item.name, value)


@dataclass(frozen=True)
class Setup(SettingChanges):
    """Also the stored form of a prepared encounter. None leaves a choice to the default."""

    name: str = ""
    foes: str | None = None
    allies: str | None = None
    scenario: str | None = None  # a scenario file's text
    terrain: str | None = None
    range: int | None = None
    surprised: Literal["party", "foes", "roll"] | None = None
    temper: Temper | None = None  # the party's
    doctrine: DoctrineName | None = None  # the foes'
    difficulty: Difficulty | None = None  # of foes that the bot picks
    holds: int | None = None  # the party wins if it lasts that many rounds
    vital: str | None = None  # figures whose fall loses the fight for their side

    def over(self, saved: "Setup") -> "Setup":
        given = {f.name: v for f in fields(self) if (v := getattr(self, f.name)) not in (None, "")}
        return replace(saved, **given)


async def named_groups(library: Library, typed: str) -> list[Group]:
    # A rolled count sets the fight up, so it is not one of the fight's provable dice.
    return parse_foes(typed, await library.bestiary(), RandomDice(), library.caller.asides)


def bring_in(
    snapshot: EncounterSnapshot, side: int, groups: list[Group], play: Callable[[Edit], object]
) -> list[str]:
    """The first foes give their side its name, its leader and its doctrine."""
    line = snapshot.state.sides[side]
    present = [group for group in groups if (group.arrives or 0) <= snapshot.state.round]
    if side == FOES and present and not line.figures and line.name == wording.FOES_NAME:
        chief = ringleader(present)
        groups = sorted(groups, key=lambda group: group.profile is not chief)
        play(Rename(FOES, side_name(present)))
        is_settled = FOES in snapshot.settings.temper_chosen
        doctrine = None if snapshot.settings.is_doctrine_chosen else chief.doctrine
        play(Direct(FOES, None if is_settled else chief.temper, doctrine))
    snapshot.about |= {
        g.profile.name: g.profile.about for g in groups if g.profile.about and side == FOES
    }
    # Foes bring their own tempers, unless the GM or a player has settled their side's.
    settled = {PARTY, *snapshot.settings.temper_chosen, *snapshot.settings.own_tempers}
    arrivals = enlistments(snapshot.state, side, groups, tempered=side not in settled)
    for arrival in arrivals:
        play(arrival)
    mights = (group.profile.might for group in groups for _ in range(group.count))
    snapshot.threats |= zip((arrival.sheet.name for arrival in arrivals), mights, strict=True)
    return [arrival.sheet.name for arrival in arrivals]


def _unscripted(data: bytes, rules: Rulebook) -> Scenario:
    """A table plays its own rounds, and a long script would be slow to send between processes."""
    return replace(read_scenario(data, rules), dice=None, script=())


async def build_snapshot(library: Library, setup: Setup) -> EncounterSnapshot:
    if setup.scenario:
        scenario = await library.caller.read(_unscripted, setup.scenario.encode(), library.rules)
        settings = EncounterSettings(temper_chosen=set(scenario.tempered), leader_chosen={FOES})
        snapshot = EncounterSnapshot(
            state=scenario.encounter.bind(library.rules), settings=settings
        )
    else:
        sides = Force(wording.PARTY_NAME), Force(wording.FOES_NAME)
        snapshot = EncounterSnapshot(state=Encounter(sides).bind(library.rules))
    for side, typed in ((PARTY, setup.allies), (FOES, setup.foes)):
        if typed:
            bring_in(
                snapshot, side, await named_groups(library, typed), partial(edit, snapshot.state)
            )
    _apply(setup, snapshot)
    foes = snapshot.state.sides[FOES]
    if not foes.figures and min((f.arrives or 0 for f in foes.coming), default=0) > 1:
        library.caller.asides.append(wording.NO_FOES_AT_FIRST)
    return snapshot


def _apply(setup: Setup, snapshot: EncounterSnapshot) -> None:
    state = snapshot.state
    snapshot.settings.difficulty = setup.difficulty
    state.terrain = state.rules.terrain_named(setup.terrain or state.terrain)
    state.range = snapshot.settings.opening_range = setup.range or state.range
    if setup.surprised:
        state.surprised = {"party": PARTY, "foes": FOES, "roll": None}[setup.surprised]
        state.rolls_surprise = setup.surprised == "roll" or None
    state.sides[PARTY].holds = setup.holds or state.sides[PARTY].holds
    for figure in find_figures(with_waves(state), setup.vital) if setup.vital else ():
        figure.vital = True
    edit(state, Direct(FOES, doctrine=setup.doctrine))
    snapshot.settings.is_doctrine_chosen = bool(setup.doctrine)
    if setup.temper:
        edit(state, Direct(PARTY, setup.temper))
        snapshot.settings.temper_chosen.add(PARTY)
    setup.apply_to(snapshot.settings)


def afresh(snapshot: EncounterSnapshot) -> Encounter:
    """The same figures, unhurt, before the first die."""
    old = snapshot.state
    first, second = (
        Force(s.name, temper=s.temper, doctrine=s.doctrine, holds=s.holds) for s in old.sides
    )
    state = Encounter((first, second), old.terrain, snapshot.settings.opening_range, old.surprised)
    if old.rolls_surprise:
        state.surprised, state.rolls_surprise = None, True
    state.bind(old.rules)
    for f in old.everyone():
        edit(
            state,
            Enlist(f.side, f.sheet, temper=f.temper, arrives=f.arrives, vital=f.vital, duel=f.duel),
        )
        if f.name in state.named:
            state.named[f.name].protection = f.protection
    return state


def enlist_party(state: Encounter, party: list[Profile]) -> None:
    state.sides[PARTY].temper = "fearless"
    ranked = sorted(party, key=lambda profile: -profile.sheet.leadership)
    for profile in muster([Group(profile, 1) for profile in ranked], state.named):
        with suppress(IllegalOrder):  # too badly hurt, or one too many: it could not join either
            edit(
                state,
                Enlist(
                    PARTY, refit(state.rules, profile.sheet), profile.wounds, spent=profile.spent
                ),
            )
