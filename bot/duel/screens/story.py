"""A duel's odds, its story and its dice."""

from collections.abc import Sequence
from itertools import groupby

from bot.ui.screen import Screen, body_size
from bot.ui.words import bar, count, esc, percent, signed
from poltroon.sides import SIDES, Side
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
    traits = [f"strength {fighter.strength}", f"{fighter.hp} hp"]
    if fighter.hero:
        traits.append("hero")
    for trait in ("attack", "damage", "armour"):
        if value := getattr(fighter, trait):
            traits.append(f"{trait} {signed(value)}")
    traits += [trait for trait in ("steady", "tough") if getattr(fighter, trait)]
    powers = f" ({esc(', '.join(fighter.powers))})" if fighter.powers else ""
    return ", ".join(traits) + powers


def odds_lines(duel: Duel, odds: Odds, handicap: Handicap | None, decimals: int = 1) -> list[str]:
    names = [esc(fighter.name) for fighter in duel.fighters]
    first, second = names
    rows = [(f"{first} wins", odds.first), (f"{second} wins", odds.second)]
    if odds.draw:
        rows.append(("both fall", odds.draw))
    lines = [f"{bar(chance)} {percent(chance, decimals)} {who}" for who, chance in rows]
    if handicap:
        then = f"{first} {percent(handicap.odds.first)}, {second} {percent(handicap.odds.second)}"
        lines.append(f"To even it, give {names[handicap.fighter]} `hp={handicap.hp}`: then {then}.")
    return lines


def odds_screen(duel: Duel, odds: Odds, handicap: Handicap | None) -> Screen:
    lines = [f"**{esc(fighter.name)}**: {describe(fighter)}" for fighter in duel.fighters]
    if duel.stances:
        footer = "Exact, with stances, if both pick by the best mix."
    elif duel.hero is not None:
        footer = "Exact, with the hero's best play."
    else:
        footer = "Exact."
    lines += ["", *odds_lines(duel, odds, handicap, decimals=2)]
    return Screen("The odds", tuple(lines), footer=footer)


def scoreline(duel: Duel, hp: Sequence[int]) -> str:
    return " against ".join(
        f"**{esc(fighter.name)}** {left}/{fighter.hp}"
        for fighter, left in zip(duel.fighters, hp, strict=True)
    )


def story(duel: Duel, exchanges: Sequence[Exchange], limit: int | None = STORY_LIMIT) -> list[str]:
    """The duel in words. Quiet rounds share a line, and a long duel keeps only its last lines."""
    lines = []
    is_new_pick = True
    for eventful, group in groupby(exchanges, _is_eventful):
        alike = list(group)
        runs = [[exchange] for exchange in alike] if eventful else [alike]
        for run in runs:
            if is_new_pick and run[0].swings[0].stance:
                lines.append(_stances(duel, run[0]))
            span = f"{run[0].round}–{run[-1].round}" if len(run) > 1 else run[0].round
            text = _moment(duel, run[0]) if eventful else _lull(duel, run)
            lines.append(f"`{span}` {text}")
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
    fumblers = {
        side for side in SIDES if any(exchange.swings[side].result == "fumble" for exchange in run)
    }
    if len(fumblers) == 2:
        return "Both stumble, and no blow lands."
    if fumblers:
        return f"{esc(duel.fighters[fumblers.pop()].name)} stumbles, but no blow lands."
    swings = run[0].swings
    for side in SIDES:
        if swings[side].die is None and swings[side.other].die is not None:
            return f"{esc(duel.fighters[side.other].name)} finds no opening."
    return _LULLS[run[0].round % len(_LULLS)]


def _moment(duel: Duel, exchange: Exchange) -> str:
    """One round in words. Its blows land together, so both are told before their results."""
    blows = []
    fates = []
    for side in SIDES:
        swing = exchange.swings[side]
        answer = exchange.swings[side.other]
        name = esc(duel.fighters[side].name)
        foe = esc(duel.fighters[side.other].name)
        if swing.damage:
            verb = _CUTS[swing.cut] if swing.cut else _HITS[(exchange.round + side) % len(_HITS)]
            blows.append(f"{name} {verb} for {swing.damage}.")
            if not exchange.hp[side.other]:
                fates.append(f"**{foe} falls.**")
            elif swing.stuns:
                fates.append(f"{foe} reels, stunned.")
        elif swing.result == "hit" and answer.cut != "riposte":
            parry = "turns a hit into a parry" if answer.turned else "parries"
            blows.append(f"{name} strikes; {foe} {parry}.")
        elif swing.result == "fumble":
            blows.append(f"{name} fumbles.")
    return " ".join(blows + fates)


def verdict(duel: Duel, odds: Odds) -> list[str]:
    if duel.winner is None:
        return [f"**Both fall: a draw.** The chance of that was {percent(odds.draw, 1)}."]
    winner = esc(duel.fighters[duel.winner].name)
    loser = esc(duel.fighters[duel.winner.other].name)
    if duel.yielded is not None:
        return [f"{loser} yields. **{winner} wins.**"]
    chance = odds.of(duel.winner)
    if chance < UPSET_BELOW:
        decimals = 0 if chance < 0.1 else 1
        rarity = f"1 in {1 / max(chance, 1e-12):,.{decimals}f}"
        how = f"An upset: the chance was {percent(chance, 1)}, about {rarity}."
    elif chance > 1 - UPSET_BELOW:
        how = f"No upset: the chance was {percent(chance, 1)}."
    else:
        how = f"It could have gone either way: the chance was {percent(chance, 1)}."
    return [f"**{winner} wins** in {count(duel.round, 'round')}.", how]


def dice_lines(
    duel: Duel, exchanges: Sequence[Exchange], unit: str = "Round", shows_hp: bool = True
) -> list[str]:
    lines = []
    for exchange in exchanges:
        swings = "; ".join(map(_swing, duel.matchups, exchange.swings))
        line = f"**{unit} {exchange.round}** {swings}"
        if exchange.drew_blood and shows_hp:
            line += f" → {exchange.hp[Side.FIRST]}–{exchange.hp[Side.SECOND]} hp"
        lines.append(line)
    return lines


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
        if swing.cut == "riposte":
            text += ", a riposte"
    else:
        text += "hit, taken as a parry" if swing.turned else str(swing.result)
    if swing.damage_die is None:
        return text
    terms = _terms(
        ("lunge", LUNGE_DAMAGE if swing.cut == "lunge" else 0),
        ("damage", matchup.damage_bonus),
        ("armour", -matchup.foe.armour),
    )
    total = f" = {swing.damage}" if terms else ""
    return f"{text}, d{fighter.strength} 🎲 {swing.damage_die}{terms}{total} damage"


def _terms(*modifiers: tuple[str, int]) -> str:
    return "".join(f" {signed(int(value))} {name}" for name, value in modifiers if value)
