"""A duel's odds, its story and its dice."""

from collections.abc import Sequence
from itertools import groupby

from bot.ui.screen import Screen, body_size
from bot.ui.words import bar, count, esc, percent, signed
from poltroon.swordplay.duel import Duel, Exchange, Swing
from poltroon.swordplay.fighter import Fighter
from poltroon.swordplay.matchup import Matchup
from poltroon.swordplay.odds import Handicap, Odds
from poltroon.swordplay.stances import LUNGE_DAMAGE, Cut, throw

STORY_LIMIT = 1500
UPSET_BELOW = 0.4
_HITS = "hits", "cuts", "thrusts", "strikes home"
_CUTS: dict[Cut, str] = {
    "hit": "hits",
    "lunge": "lunges home",
    "riposte": "turns the blow and ripostes",
    "trick": "slips past the guard",
}
_LULLS = "Steel rings on steel.", "They circle.", "Neither gives ground."


def describe(fighter: Fighter) -> str:
    traits = [f"strength {fighter.strength}", f"{fighter.hp} hp"] + (
        ["hero"] if fighter.hero else []
    )
    traits += [
        f"{trait} {signed(value)}"
        for trait in ("attack", "damage", "armour")
        if (value := getattr(fighter, trait))
    ]
    traits += [trait for trait in ("steady", "tough") if getattr(fighter, trait)]
    powers = f" ({esc(', '.join(fighter.powers))})" if fighter.powers else ""
    return ", ".join(traits) + powers


def odds_lines(duel: Duel, odds: Odds, handicap: Handicap | None, decimals: int = 1) -> list[str]:
    names = [esc(fighter.name) for fighter in duel.fighters]
    rows = [(f"{names[0]} wins", odds.first), (f"{names[1]} wins", odds.second)]
    rows += [("both fall", odds.draw)] if odds.draw else []
    lines = [f"{bar(chance)} {percent(chance, decimals)} {who}" for who, chance in rows]
    if handicap:
        then = f"{names[0]} {percent(handicap.odds.first)}, {names[1]} "
        then += percent(handicap.odds.second)
        lines.append(f"To even it, give {names[handicap.fighter]} `hp={handicap.hp}`: then {then}.")
    return lines


def odds_screen(duel: Duel, odds: Odds, handicap: Handicap | None) -> Screen:
    lines = [f"**{esc(fighter.name)}**: {describe(fighter)}" for fighter in duel.fighters]
    footer = "Exact." if duel.hero is None else "Exact, with the hero's best play."
    footer = "Exact, with stances, if both pick by the best mix." if duel.stances else footer
    return Screen("The odds", (*lines, "", *odds_lines(duel, odds, handicap, 2)), footer=footer)


def scoreline(duel: Duel, hp: Sequence[int]) -> str:
    return " against ".join(
        f"**{esc(fighter.name)}** {left}/{fighter.hp}"
        for fighter, left in zip(duel.fighters, hp, strict=True)
    )


def story(duel: Duel, exchanges: Sequence[Exchange], limit: int | None = STORY_LIMIT) -> list[str]:
    """Quiet rounds share a line. A very long duel keeps its last lines."""
    lines, is_new_pick = [], True
    for eventful, group in groupby(exchanges, _is_eventful):
        alike = list(group)
        for run in ([exchange] for exchange in alike) if eventful else [alike]:
            if is_new_pick and run[0].swings[0].stance:
                lines.append(_stances(duel, run[0]))
            span = f"{run[0].round}–{run[-1].round}" if len(run) > 1 else run[0].round
            lines.append(f"`{span}` {_moment(duel, run[0]) if eventful else _lull(duel, run)}")
            is_new_pick = run[0].drew_blood
    told = len(lines)
    while limit and body_size(lines) > limit:
        del lines[: max(1, len(lines) // 8)]
    return lines if len(lines) == told else ["… **Dice** has the earlier rounds.", *lines]


def _is_eventful(exchange: Exchange) -> bool:
    return any(swing.result == "hit" or swing.damage for swing in exchange.swings)


def _stances(duel: Duel, exchange: Exchange) -> str:
    pairs = zip(duel.fighters, exchange.swings, strict=True)
    return "⚔️ " + ", ".join(f"{esc(f.name)} **{swing.stance}s**" for f, swing in pairs) + "."


def _lull(duel: Duel, run: Sequence[Exchange]) -> str:
    fumblers = {i for exchange in run for i in (0, 1) if exchange.swings[i].result == "fumble"}
    if len(fumblers) == 2:
        return "Both stumble, and no blow lands."
    if fumblers:
        return f"{esc(duel.fighters[fumblers.pop()].name)} stumbles, but no blow lands."
    for i in (0, 1):
        if run[0].swings[i].die is None and run[0].swings[1 - i].die is not None:
            return f"{esc(duel.fighters[1 - i].name)} finds no opening."
    return _LULLS[run[0].round % len(_LULLS)]


def _moment(duel: Duel, exchange: Exchange) -> str:
    """Blows land together, so both are told before what came of them."""
    blows, fates = [], []
    for i, swing in enumerate(exchange.swings):
        name, foe = esc(duel.fighters[i].name), esc(duel.fighters[1 - i].name)
        if swing.damage:
            verb = _CUTS[swing.cut] if swing.cut else _HITS[(exchange.round + i) % len(_HITS)]
            blows.append(f"{name} {verb} for {swing.damage}.")
            if not exchange.hp[1 - i]:
                fates.append(f"**{foe} falls.**")
            elif swing.stuns:
                fates.append(f"{foe} reels, stunned.")
        elif swing.result == "hit" and exchange.swings[1 - i].cut != "riposte":
            parry = "turns a hit into a parry" if exchange.swings[1 - i].turned else "parries"
            blows.append(f"{name} strikes; {foe} {parry}.")
        elif swing.result == "fumble":
            blows.append(f"{name} fumbles.")
    return " ".join(blows + fates)


def verdict(duel: Duel, odds: Odds) -> list[str]:
    if duel.winner is None:
        return [f"**Both fall: a draw.** The chance of that was {percent(odds.draw, 1)}."]
    winner, loser = (esc(duel.fighters[i].name) for i in (duel.winner, 1 - duel.winner))
    if duel.yielded is not None:
        return [f"{loser} yields. **{winner} wins.**"]
    chance = odds.of(duel.winner)
    if chance < UPSET_BELOW:
        rarity = f"1 in {1 / max(chance, 1e-12):,.{0 if chance < 0.1 else 1}f}"
        how = f"An upset: the chance was {percent(chance, 1)}, about {rarity}."
    elif chance > 1 - UPSET_BELOW:
        how = f"No upset: the chance was {percent(chance, 1)}."
    else:
        how = f"It could have gone either way: the chance was {percent(chance, 1)}."
    return [f"**{winner} wins** in {count(duel.round, 'round')}.", how]


def dice_lines(
    duel: Duel, exchanges: Sequence[Exchange], unit: str = "Round", shows_hp: bool = True
) -> list[str]:
    return [
        f"**{unit} {exchange.round}** "
        + "; ".join(map(_swing, duel.matchups, exchange.swings))
        + (f" → {exchange.hp[0]}–{exchange.hp[1]} hp" if exchange.drew_blood and shows_hp else "")
        for exchange in exchanges
    ]


def _swing(matchup: Matchup, swing: Swing) -> str:
    fighter = matchup.fighter
    if swing.die is None:
        return f"{esc(fighter.name)} sits out"
    terms = _terms(("hero", matchup.heroic), ("attack", fighter.attack))
    text = f"{esc(fighter.name)} 🎲 {swing.die}{terms}: "
    if swing.stance:
        # A concealed fighter's bonus is not known here, so it shows only its best result.
        results = throw(matchup, swing.stance, swing.die).results
        shown = results if swing.result in results else [str(swing.result)]
        text += f"{' and '.join(shown)} ({swing.stance})"
        text += ", a riposte" if swing.cut == "riposte" else ""
    else:
        text += "hit, taken as a parry" if swing.turned else str(swing.result)
    if swing.damage_die is None:
        return text
    terms = _terms(
        ("lunge", LUNGE_DAMAGE * (swing.cut == "lunge")),
        ("damage", matchup.damage_bonus),
        ("armour", -matchup.foe.armour),
    )
    total = f" = {swing.damage}" if terms else ""
    return f"{text}, d{fighter.strength} 🎲 {swing.damage_die}{terms}{total} damage"


def _terms(*modifiers: tuple[str, int]) -> str:
    return "".join(f" {signed(int(value))} {name}" for name, value in modifiers if value)
