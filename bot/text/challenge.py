"""The one message in which a duel is offered, fought and remembered."""

from collections.abc import Sequence

from bot.tables import DuelTable
from bot.text import duels
from bot.text.board import seal
from bot.text.muster import revealed
from bot.text.screen import Button, Control, Screen
from bot.text.words import countdown, esc, mention
from poltroon.swordplay.duel import Exchange

TITLE = "Trial by combat"

_UNFOUGHT = {
    "declined": "The challenge was declined.",
    "withdrawn": "The challenge was withdrawn.",
    "expired": "The challenge expired unanswered.",
}


def _stakes(table: DuelTable) -> list[str]:
    lines = [f"At stake: {esc(table.stakes)}"] if table.stakes else []
    return lines + [
        f"{esc(fighter.name)} is champion for {esc(cause)}."
        for fighter, cause in zip(table.state.fighters, table.causes, strict=True)
        if cause
    ]


def challenge_screen(
    table: DuelTable, control: Control, owner: int, commitment: str, expires: float
) -> Screen:
    lines = _stakes(table)
    for fighter, player in zip(table.state.fighters, table.players, strict=True):
        run_by = f" ({mention(player)})" if player else ""
        lines.append(f"**{esc(fighter.name)}**{run_by}: {duels.describe(fighter)}")
    lines += ["", *duels.odds_lines(table.state, table.odds, table.handicap), ""]
    pace = "You press **Roll** yourselves." if table.by_hand else "It plays out here by itself."
    lines.append(f"{pace} Expires {countdown(expires)}.")
    withdraw = Button("Withdraw", control.to("withdraw"))
    if table.to_accept:
        challenged = " and ".join(map(mention, table.to_accept))
        content = f"{challenged}, {mention(owner)} calls you to a duel."
        accept = Button("Accept", control.to("accept"), "success")
        buttons: tuple[Button, ...] = (
            accept,
            Button("Decline", control.to("decline"), "danger"),
            withdraw,
        )
    else:
        content, buttons = "", (Button("Begin", control.to("accept"), "success"), withdraw)
    pings = tuple(table.to_accept)
    return Screen(TITLE, tuple(lines), content, seal(commitment), "waiting", (buttons,), pings)


def unfought_screen(table: DuelTable) -> Screen:
    first, second = (esc(fighter.name) for fighter in table.state.fighters)
    return Screen(TITLE, (f"{first} against {second}", _UNFOUGHT[table.status]))


def _so_far(table: DuelTable, exchanges: Sequence[Exchange]) -> list[str]:
    duel = table.state
    hp = exchanges[-1].hp if exchanges else [fighter.hp for fighter in duel.fighters]
    return [*_stakes(table), duels.scoreline(duel, hp), "", *duels.story(duel, exchanges)]


def frame_screen(table: DuelTable, rounds: int, commitment: str) -> Screen:
    """A finished duel as it stood after some rounds, to reveal it bit by bit."""
    lines = (*_so_far(table, table.exchanges[:rounds]), "…")
    return Screen(TITLE, lines, footer=seal(commitment), tone="report")


def waiting_line(table: DuelTable, owner: int) -> str:
    duel = table.state
    if duel.clash and duel.hero is not None:
        return f"Waiting for {mention(table.players[duel.hero] or owner)} to hit or parry."
    players = [player for player in table.players if player] or [owner]
    return f"Waiting for {' or '.join(map(mention, players))} to roll."


def fighting_screen(table: DuelTable, control: Control, owner: int, commitment: str) -> Screen:
    duel, lines = table.state, _so_far(table, table.exchanges)
    if duel.clash and duel.hero is not None:
        hero = esc(duel.fighters[duel.hero].name)
        lines.append(f"`{duel.round}` Both hit! {hero} may trade blows, or parry so neither lands.")
        buttons = [
            Button("Hit", control.to("choose", "hit"), "danger"),
            Button("Parry", control.to("choose", "parry"), "primary"),
        ]
    else:
        buttons = [Button("Roll", control.to("roll"), "primary")]
    buttons += [
        Button("Yield", control.timeless.to("yield")),
        Button("Dice", control.timeless.to("rolls")),
    ]
    content = waiting_line(table, owner)
    return Screen(TITLE, tuple(lines), content, seal(commitment), "waiting", (tuple(buttons),))


def finished_screen(table: DuelTable, control: Control, commitment: str, seed: str) -> Screen:
    lines = (*_so_far(table, table.exchanges), "", *duels.verdict(table.state, table.odds))
    buttons = [Button("Dice", control.to("rolls")), Button("Verify", control.to("verify"))]
    buttons += [] if table.rematched else [Button("Rematch", control.to("rematch"), "primary")]
    footer = f"{seal(commitment)}\n{revealed(seed)}"
    return Screen(TITLE, lines, footer=footer, tone="victory", rows=(tuple(buttons),))
