"""Forecasts and balance advice, as bars."""

from collections.abc import Sequence

from bot.ui.screen import BODY_LIMIT, Screen, body_size, shorten
from bot.ui.words import bar, count, esc, listed, percent
from poltroon.aacs.size import MOST_DICE
from poltroon.aacs.view import SideView, View
from poltroon.figures.foes import Group
from poltroon.forecasts.balance import Sizing
from poltroon.forecasts.simulation import Forecast
from poltroon.sides import PARTY, SIDES, Side
from poltroon.text.english import plural

_CAVEAT = "The bot leads both sides; margins are 95%."


def _chance(forecast: Forecast, winner: Side | None) -> str:
    chance = forecast.chance(winner)
    return f"{bar(chance)} {percent(chance)} ±{forecast.margin(winner) * 100:.1f}"


def forecast_screen(forecast: Forecast, view: View, is_rolled: bool, asked: int = 0) -> Screen:
    head = ["**Chance to win**"]
    head += [f"{_chance(forecast, side)} {esc(view.sides[side].name)}" for side in SIDES]
    if forecast.winners[None]:
        head.append(f"{_chance(forecast, None)} a draw")
    if forecast.too_large:
        stopped = count(forecast.too_large, "fight")
        head.append(f"{stopped} grew too large, and so drew. The limit is {MOST_DICE:,} dice.")
    early, likely, late = map(forecast.length, (0.1, 0.5, 0.9))
    head += ["", f"Likely to end in round {likely}; four in five end in rounds {early} to {late}."]
    for most in (32, 16):
        lines = list(head)
        for side in view.sides:
            lines += ["", f"**Risk of falling** · {esc(side.name)}"]
            for figure in side.standing:
                risk = forecast.risk(figure.name)
                lines.append(f"{bar(risk)} {percent(risk)} {esc(shorten(figure.name, most))}")
        if body_size(lines) <= BODY_LIMIT:
            break
    since = f"round {view.round}" if view.round else "the start"
    footer = f"{count(forecast.fights, 'fight')} from {since}. {_CAVEAT}"
    if forecast.fights < asked:
        footer += f" These fights are too long to play {asked:,}."
    if is_rolled:
        footer += " Counts given as dice were rolled many times."
    return Screen("Forecast", tuple(lines), footer=footer)


def balance_screen(
    advice: Sequence[Sizing], party: SideView, foe: str, beside: Sequence[Group]
) -> Screen:
    lines = [f"Against {count(len(party.figures), 'figure')}. Bars are their chance to win."]
    if beside:
        others = (count(g.count, esc(g.profile.name), esc(plural(g.profile.name))) for g in beside)
        lines.append(f"Each count is beside {shorten(listed(others), 1000)}.")
    for item in advice:
        fallen = sum(item.forecast.risk(figure.name) for figure in party.figures)
        foes = count(item.count, esc(foe), esc(plural(foe)))
        lines += ["", f"**{item.difficulty.capitalize()}** {foes}"]
        lines.append(f"{_chance(item.forecast, PARTY)} · {fallen:.1f} of the party fall")
    if len({item.count for item in advice}) < len(advice):
        lines += ["", "A count that repeats is only the nearest there is; go by the bars."]
    played = {item.forecast.fights for item in advice}
    footer = f"{count(min(played), 'fight')} for each count. {_CAVEAT}"
    if len(played) > 1:
        footer = f"At least {footer}"
    return Screen(f"How many {esc(plural(foe))}?", tuple(lines), footer=footer)
