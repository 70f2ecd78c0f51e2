"""A tournament's sign-up sheet, bracket and bouts."""

from collections.abc import Sequence

from bot.tables import TournamentTable
from bot.text import duels
from bot.text.board import seal
from bot.text.muster import revealed
from bot.text.screen import BODY_LIMIT, Button, Control, Screen, body_size, shorten
from bot.text.words import count, countdown, duration, esc, mention
from poltroon.games import Event
from poltroon.swordplay.duel import Duel, Exchange
from poltroon.swordplay.tournament import MAX_ENTRANTS, Bout, Match, Tournament


def round_name(matches: int) -> str:
    names = {1: "Final", 2: "Semi-finals", 4: "Quarter-finals"}
    return names.get(matches, f"Round of {2 * matches}")


def signup_screen(table: TournamentTable, control: Control, owner: int, commitment: str) -> Screen:
    fighters = (
        "Everyone fights as an equal." if table.equal else "You fight as your active character."
    )
    head = (
        f"A knockout for up to {MAX_ENTRANTS}, run by {mention(owner)}. {fighters}",
        f"Each round gives you {duration(table.window)} to press **Ready**.",
        "",
        f"**{count(len(table.users), 'entrant')}**",
    )
    for most in (32, 12):
        lines = (*head, *(esc(shorten(fighter.name, most)) for fighter in table.state.entrants))
        if body_size(lines) <= BODY_LIMIT:
            break
    buttons = (
        Button("Join", control.to("enter"), "success"),
        Button("Begin", control.to("draw"), "primary"),
        Button("Leave", control.to("scratch")),
        Button("Cancel", control.to("cancel"), "danger"),
    )
    return Screen(esc(table.title), lines, "", seal(commitment), "waiting", (buttons,))


def match_line(table: TournamentTable, match: Match, most: int = 32) -> str:
    def name(entrant: int) -> str:
        return esc(shorten(table.state.entrants[entrant].name, most))

    if match.second is None:
        return f"**{name(match.first)}** has a bye"
    if match.winner is None:
        return " v ".join(name(n) + " ✓" * (n in table.ready) for n in match.entrants)
    loser = match.first + match.second - match.winner
    if match.walkover:
        return f"**{name(match.winner)}** advances; {name(loser)} was absent"
    return f"**{name(match.winner)}** beat {name(loser)}"


def bracket_lines(table: TournamentTable, last: int | None = None, most: int = 32) -> list[str]:
    """Neighbouring matches feed one match of the next round."""
    lines = []
    for matches in table.state.rounds[-last if last else 0 :]:
        lines += ["", f"**{round_name(len(matches))}**"]
        for i, match in enumerate(matches):
            joint = "" if len(matches) == 1 else "└ " if i % 2 else "┌ "
            lines.append(joint + match_line(table, match, most))
    return lines[1:]


def round_screen(table: TournamentTable, control: Control, deadline: float) -> Screen:
    matches = table.state.open_matches.values()
    awaited = [table.users[n] for match in matches for n in match.entrants if n not in table.ready]
    rule = f"A bout is fought when both are **Ready**. No-shows forfeit {countdown(deadline)}."
    for most in (32, 12):
        if body_size(lines := (*bracket_lines(table, 1, most), "", rule)) <= BODY_LIMIT:
            break
    buttons = (
        Button("Ready", control.to("ready"), "success"),
        Button("Bracket", control.timeless.to("bracket")),
        Button("Call time", control.to("time")),
        Button("Cancel", control.to("cancel"), "danger"),
    )
    content = f"Waiting for {' '.join(map(mention, awaited))}"
    return Screen(esc(table.title), lines, content, "", "waiting", (buttons,), tuple(awaited))


def closing_screen(table: TournamentTable, control: Control, seed: str) -> Screen:
    champion = table.state.champion
    if champion is None:
        return Screen(esc(table.title), ("The tournament was cancelled.",), footer=revealed(seed))
    name, user = esc(table.state.entrants[champion].name), table.users[champion]
    buttons = (
        Button("Bracket", control.to("bracket")),
        Button("Verify dice", control.to("verify")),
    )
    lines = (f"🏆 **{name}** is the champion.", "", *bracket_lines(table, 3))
    return Screen(
        esc(table.title),
        lines,
        f"All hail {mention(user)}!",
        revealed(seed),
        "victory",
        (buttons,),
        (user,),
    )


def bouts(state: Tournament, events: Sequence[Event]) -> list[tuple[Duel, list[Exchange]]]:
    """Each duel among the events, as it ended."""
    found: list[tuple[Duel, list[Exchange]]] = []
    for event in events:
        if isinstance(event, Bout):
            found.append((state.duel_between(event.first, event.second), []))
        elif isinstance(event, Exchange):
            duel, exchanges = found[-1]
            duel.hp, duel.round = list(event.hp), event.round
            exchanges.append(event)
    return found


def bout_lines(fought: Sequence[tuple[Duel, list[Exchange]]]) -> list[str]:
    """The deciding duel of one match."""
    duel, exchanges = fought[-1]
    draws = len(fought) - 1
    refought = [f"Refought after {count(draws, 'draw')}."] if draws else []
    return [duels.scoreline(duel, duel.hp), *refought, "", *duels.story(duel, exchanges)]
