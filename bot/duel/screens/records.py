"""Duelling records in words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.duel.screens.story import UPSET_BELOW
from bot.ui.screen import Screen
from bot.ui.words import count, esc, mention, percent
from storage.results import Result

RIVALS = 5


def _outcome(user: int, duel: Result) -> str:
    return "drawn" if duel.drawn else "won" if duel.winner == user else "lost"


def _score(user: int, duels: Sequence[Result]) -> str:
    outcomes = Counter(_outcome(user, duel) for duel in duels)
    return ", ".join(f"{outcomes[word]} {word}" for word in ("won", "lost", "drawn"))


def _upset(duel: Result | None) -> list[str]:
    if duel is None or duel.chance >= UPSET_BELOW:
        return []
    return [
        f"Greatest upset: {mention(duel.winner)} beat {mention(duel.loser)}, with a chance of"
        f" {percent(duel.chance, 1)}."
    ]


def record_screen(
    user: int, duels: Sequence[Result], titles: Sequence[str], rival: int | None
) -> Screen:
    lines = [f"{mention(user)}: {_score(user, duels)}."]
    runs = [(outcome, len(list(run))) for outcome, run in groupby(_outcome(user, d) for d in duels)]
    if runs:
        best = max((length for outcome, length in runs if outcome == "won"), default=0)
        lines.append(f"Streak: {runs[-1][1]} {runs[-1][0]}. Best: {best} won.")
    wins = [duel for duel in duels if _outcome(user, duel) == "won"]
    lines += _upset(min(wins, key=lambda duel: duel.chance, default=None))
    lines += [f"🏆 {esc(title)}" for title in titles[:RIVALS]]
    met = Counter(duel.loser if duel.winner == user else duel.winner for duel in duels)
    rivals = [rival] if rival else [other for other, _ in met.most_common(RIVALS)]
    lines += ["", "**Head to head**"] if rivals else []
    for other in rivals:
        meetings = [duel for duel in duels if {duel.winner, duel.loser} == {user, other}]
        lines.append(f"Against {mention(other)}: {_score(user, meetings)}")
    return Screen(
        "Duelling record", tuple(lines), footer="There are no ratings: an even duel is a coin toss."
    )


def roll_screen(
    record: Screen,
    leaders: Sequence[tuple[int, int]],
    titles: Sequence[tuple[int, str]],
    upset: Result | None,
) -> Screen:
    roll = [f"{mention(user)} {count(wins, 'win')}" for user, wins in leaders]
    roll += [f"🏆 {mention(user)}, {esc(title)}" for user, title in titles] + _upset(upset)
    return replace(
        record, lines=(*record.lines, "", "**Roll of honour**", *(roll or ["Nobody yet."]))
    )
