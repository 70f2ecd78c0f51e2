"""The one message in which a duel is offered, fought and remembered."""

from collections.abc import Sequence
from dataclasses import replace

from bot.duel.screens import story
from bot.fights.fight import Fight
from bot.fights.screens import seal
from bot.fights.snapshots import DuelSnapshot
from bot.ui.screen import Button, Screen
from bot.ui.words import called, countdown, esc, listed, mention
from poltroon.swordplay.duel import Exchange

TITLE = "Trial by combat"

_UNFOUGHT = {
    "declined": "The challenge was declined.",
    "withdrawn": "The challenge was withdrawn.",
    "expired": "The challenge expired unanswered.",
}


def _stakes(snapshot: DuelSnapshot) -> list[str]:
    lines = [f"At stake: {esc(snapshot.stakes)}"] if snapshot.stakes else []
    return lines + [
        f"{esc(fighter.name)} is champion for {esc(cause)}."
        for fighter, cause in zip(snapshot.state.fighters, snapshot.causes, strict=True)
        if cause
    ]


def challenge_screen(fight: Fight[DuelSnapshot]) -> Screen:
    snapshot, control = fight.snapshot, fight.control.timeless
    lines = _stakes(snapshot)
    for fighter, player in zip(snapshot.state.fighters, snapshot.players, strict=True):
        is_named = not player or snapshot.names.get(player) == fighter.name
        run_by = "" if is_named else f" ({called(snapshot.names, player or 0)})"
        lines.append(f"**{esc(fighter.name)}**{run_by}: {story.describe(fighter)}")
    lines += ["", *story.odds_lines(snapshot.state, snapshot.odds, snapshot.handicap), ""]
    pace = "You press **Roll** yourselves." if snapshot.by_hand else "It plays out here by itself."
    lines.append(f"{pace} Expires {countdown(fight.row.due_at or 0)}.")
    content, buttons = "", [Button("Begin", control.to("accept"), "success")]
    if snapshot.to_accept:
        challenged = " and ".join(map(mention, snapshot.to_accept))
        content = f"{challenged}, {mention(fight.row.owner_id)} calls you to a duel."
        buttons = [Button("Accept", control.to("accept"), "success")]
        buttons.append(Button("Decline", control.to("decline"), "danger"))
    buttons.append(Button("Withdraw", control.to("withdraw")))
    return replace(_waiting(fight, lines, content, buttons), pings=tuple(snapshot.to_accept))


def _waiting(fight: Fight[DuelSnapshot], lines: list[str], ask: str, row: list[Button]) -> Screen:
    footer, rows = seal(fight.seed.commitment), (tuple(row),)
    return Screen(TITLE, tuple(lines), content=ask, footer=footer, tone="waiting", rows=rows)


def unfought_screen(snapshot: DuelSnapshot) -> Screen:
    first, second = (esc(fighter.name) for fighter in snapshot.state.fighters)
    return Screen(TITLE, (f"{first} against {second}", _UNFOUGHT[snapshot.status]))


def _so_far(snapshot: DuelSnapshot, exchanges: Sequence[Exchange]) -> list[str]:
    duel = snapshot.state
    hp = exchanges[-1].hp if exchanges else [fighter.hp for fighter in duel.fighters]
    return [*_stakes(snapshot), story.scoreline(duel, hp), "", *story.story(duel, exchanges)]


def frame_screen(fight: Fight[DuelSnapshot], rounds: int) -> Screen:
    """A finished duel as it stood after some rounds, to reveal it bit by bit."""
    lines = (*_so_far(fight.snapshot, fight.snapshot.exchanges[:rounds]), "…")
    return Screen(TITLE, lines, footer=seal(fight.seed.commitment), tone="report")


def waiting_line(snapshot: DuelSnapshot, owner: int) -> str:
    duel = snapshot.state
    if snapshot.to_accept:
        return f"Waiting for {listed(map(mention, snapshot.to_accept))} to accept."
    if snapshot.status == "offered":
        return f"Waiting for {mention(owner)} to begin."
    if duel.clash and duel.hero is not None:
        return f"Waiting for {mention(snapshot.players[duel.hero] or owner)} to hit or parry."
    players = [player for player in snapshot.players if player] or [owner]
    return f"Waiting for {' or '.join(map(mention, players))} to roll."


def fighting_screen(fight: Fight[DuelSnapshot]) -> Screen:
    snapshot, control = fight.snapshot, fight.control
    duel, lines = snapshot.state, _so_far(snapshot, snapshot.exchanges)
    if duel.clash and duel.hero is not None:
        hero = esc(duel.fighters[duel.hero].name)
        lines.append(f"`{duel.round}` Both hit! {hero} may trade blows, or parry so neither lands.")
        buttons = [
            Button("Hit", control.to("choose", "hit"), "danger"),
            Button("Parry", control.to("choose", "parry"), "primary"),
        ]
    else:
        buttons = [Button("Roll", control.to("roll"), "primary")]
    buttons.append(Button("Yield", control.timeless.to("yield")))
    buttons.append(Button("Dice", control.timeless.to("rolls")))
    chooser = snapshot.players[duel.hero] if duel.clash and duel.hero is not None else None
    screen = _waiting(fight, lines, waiting_line(snapshot, fight.row.owner_id), buttons)
    return replace(screen, pings=(chooser,) if chooser else ())


def finished_screen(fight: Fight[DuelSnapshot]) -> Screen:
    snapshot, control = fight.snapshot, fight.control.timeless
    verdict = story.verdict(snapshot.state, snapshot.odds)
    lines = (*_so_far(snapshot, snapshot.exchanges), "", *verdict)
    buttons = [Button("Dice", control.to("rolls")), Button("Verify", control.to("verify"))]
    buttons += [] if snapshot.rematched else [Button("Rematch", control.to("rematch"), "primary")]
    footer = seal(fight.seed.commitment)
    return Screen(TITLE, lines, footer=footer, tone="victory", rows=(tuple(buttons),))


def dice_screen(snapshot: DuelSnapshot) -> Screen:
    lines = story.dice_lines(snapshot.state, snapshot.exchanges) or ["No dice yet."]
    return Screen("The dice", tuple(lines), footer="6 or more hits, 5 parries, 1 fumbles.")
