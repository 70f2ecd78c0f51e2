"""In words, what the picture shows: for alt text, the terminal, and where it cannot be attached."""

from collections import defaultdict
from dataclasses import replace

from bot.ui.screen import BODY_LIMIT, Screen, body_size, shorten, size
from bot.ui.words import band, count, esc, plain, roll_call, signed
from poltroon.aacs.events import Status
from poltroon.aacs.view import FigureView, View

STATUS: dict[Status, str] = {
    "standing": "standing",
    "unconscious": "out cold",
    "dead": "dead",
    "escaped": "escaped",
    "yielded": "yielded",
}
ALT_LIMIT = 1024


def health(figure: FigureView) -> str:
    if figure.status != "standing":
        return STATUS[figure.status] + (", carried off" if figure.carried_off else "")
    return "{}/{}".format(*figure.health) if figure.health else figure.vigour


def with_health(figure: FigureView) -> str:
    """Plain text. The brackets keep a name's number from running into its health."""
    return f"{figure.name} ({health(figure)})"


def tags(figure: FigureView) -> list[str]:
    """Plain text: what is so of a standing figure for now."""
    if figure.status != "standing":
        return []
    boons = (f"{signed(b.value)} {b.name}, {count(b.rounds, 'round')}" for b in figure.boons)
    found = [*figure.conditions, *boons] + (["protected"] if figure.role == "protected" else [])
    return found + ([f"carrying {figure.carrying}"] if figure.carrying else [])


def standings(view: View) -> list[str]:
    lines = []
    for side in view.sides:
        groups: dict[str, list[str]] = defaultdict(list)
        for figure in side.figures:
            groups[", ".join([health(figure), *map(esc, tags(figure))])].append(figure.name)
        told = ", ".join(f"{roll_call(names)} ({state})" for state, names in groups.items())
        lines.append(f"**{esc(side.name)}:** {told}")
    for number, champion in enumerate(view.champions):
        hp = " with {}/{} hp".format(*champion.hp) if champion.hp else ""
        lines[number] += f"; {esc(champion.name)} duels{hp}"
    return lines


def in_words(screen: Screen) -> Screen:
    """With the standings in place of its picture, as far as there is room."""
    if not screen.picture:
        return screen
    room = (BODY_LIMIT - body_size(screen.lines)) // 2 - 2
    lines = [shorten(line, room) for line in standings(screen.picture)] if room > 1 else []
    return replace(
        screen, lines=(*screen.lines, *([""] if screen.lines else []), *lines), picture=None
    )


def alt_text(view: View) -> str:
    """If it is too long for every figure, each side gets half."""
    head = f"At {band(view.range)} range."
    sides = [plain(line) for line in standings(view)]
    share = (ALT_LIMIT - len(head)) // 2 - 2
    rooms = [2 * share - min(size(other), share) for other in reversed(sides)]
    return " ".join([head, *(f"{shorten(s, n)}." for s, n in zip(sides, rooms, strict=True))])
