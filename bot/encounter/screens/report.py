"""A round told in a few lines. The past tense suits a side's name, singular or plural."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.ui.screen import BODY_LIMIT, Button, Control, Screen, paginate, shorten
from bot.ui.words import band, count, esc, listed, plain, roll_call, signed, track
from poltroon.aacs import events as e
from poltroon.aacs.orders import Direction, Stance
from poltroon.aacs.view import FigureView, View

STATUS: dict[e.Status, str] = {
    "standing": "standing",
    "unconscious": "out cold",
    "dead": "dead",
    "escaped": "escaped",
}
ROLES = {
    "protected": "protected",
    "flanker": "flanking",
    "infiltrator": "infiltrating",
    "evader": "evading",
}
_MOVES: dict[Direction, str] = {
    "close": "closed",
    "hold": "held the range",
    "open": "opened the range",
}
STANCES: dict[Stance, str] = {"charge": "charged", "stand": "stood", "poltroon": "turned poltroon"}
_STYLES = {"charge": ", charging,", "flank": ", flanking,", "infiltrate": ", unseen,"}
_EXCUSES: dict[e.Excuse, str] = {
    "poltroon": "poltroons cannot attack",
    "surprised": "surprised",
    "evading": "evading",
    "out_of_reach": "out of reach",
    "shielded": "guards barred the way",
    "protected": "protected, behind a guard who was never attacked",
    "fell": "fell before striking",
    "too_late": "no foe was left",
    "helpless": "could not act",
}
_OVERRULED = {
    "out_of_reach": "{} was out of reach",
    "shielded": "{} was behind guards",
    "not_standing": "{} was already out of the fight",
    "charging": "chargers cannot evade",
    "poltroon": "poltroons can only run",
    "surprised": "the side was surprised",
    "beyond_healing": "{} was beyond healing",
    "already_carried": "someone already had {}",
    "not_fallen": "{} was on their feet",
    "not_ready": "the {} was not ready",
    "nothing_to_help": "{} needed no help",
}


_Movement = e.Surprised | e.Moved | e.Declared
_Deed = e.Escaped | e.Spoke | e.Carried | e.Improvised | e.Overruled
_Turn = e.Helped | e.Affected | e.Unaffected | e.Recovered | e.Regained | e.Seared
Diceless = _Movement | _Deed | _Turn | e.Idled | e.Edited | e.Ended


def split_rounds(events: Iterable[e.Event]) -> dict[int, list[e.Event]]:
    """Events by round, from the first that begins among them. The opening roll joins round 1."""
    rounds: dict[int, list[e.Event]] = {}
    current: list[e.Event] = []
    for event in events:
        if isinstance(event, e.RoundBegan):
            opening = [earlier for earlier in current if isinstance(earlier, e.Opened)]
            current = rounds[event.round] = [] if rounds else [*opening]
        current.append(event)
    return rounds


def narration(event: Diceless, sides: Sequence[str]) -> str:
    match event:
        case e.Surprised():
            return f"Surprise! {esc(sides[event.side])} cannot attack this round."
        case e.Moved():
            return f"{esc(sides[event.side])} {_MOVES[event.direction]}."
        case e.Declared():
            return f"{esc(sides[event.side])} {STANCES[event.stance]}."
        case e.Escaped():
            carrying = f", carrying {roll_call(event.carried)}" if event.carried else ""
            return f"{roll_call(event.figures)} escaped{carrying}."
        case e.Spoke():
            return f"{esc(event.figure)}: “{esc(event.text)}”"
        case e.Carried():
            return f"{esc(event.figure)} carried {esc(event.friend)}."
        case e.Improvised():
            ruling = f"\nGM: {esc(event.ruling)}" if event.ruling else ""
            return f"{esc(event.figure)} tried: {esc(event.text)}{ruling}"
        case e.Idled():
            return f"{esc(event.figure)} made no attack: {_EXCUSES[event.excuse]}."
        case e.Overruled():
            why = _OVERRULED.get(event.reason, "{} could not be used").format(esc(event.subject))
            return f"{esc(event.figure)} changed plan: {why}."
        case e.Helped():
            freed = f": no longer {esc(listed(event.effects))}" if event.effects else ""
            return f"{esc(event.figure)} helped {esc(event.friend)}{freed}."
        case e.Affected():
            return f"{esc(event.figure)}: {esc(event.effect)}."
        case e.Unaffected():
            return f"{esc(event.figure)} could not be {esc(event.effect)}."
        case e.Recovered():
            return f"{esc(event.figure)}: no longer {esc(event.effect)}."
        case e.Regained():
            amount = "" if event.amount is None else f" {event.amount}"
            up = ", and got up" if event.revived else ""
            return f"{esc(event.figure)} healed{amount} ({esc(event.source)}){up}."
        case e.Seared():
            when = "ever again" if event.for_good else "this round"
            return f"The {esc(event.element)} kept {esc(event.figure)} from healing {when}."
        case e.Ended():
            return ending(event.how, event.winner, sides)
        case e.Edited():
            return edit_line(event)


def ending(how: e.Ending, winner: int | None, sides: Sequence[str]) -> str:
    if winner is None:
        is_draw = how == "draw"
        return "Neither side could finish it: a draw." if is_draw else "The fight was called off."
    fate = {"defeat": "fell", "escape": "fled", "surrender": "surrendered"}[how]
    return f"{esc(sides[winner])} won. {esc(sides[1 - winner])} {fate}."


def edit_line(event: e.Edited) -> str:
    figure = esc(event.figure)
    amount = "" if event.amount is None else f" for {event.amount}"
    fallen = "" if event.status == "standing" else f": {STATUS[event.status]}"
    match event.change:
        case "enlist":
            return f"{figure} joined the fight."
        case "remove":
            return f"The GM removed {figure}."
        case "promote":
            return f"{figure} took the lead."
        case "set_range":
            return f"The GM set the range to {band(event.amount or 1)}."
        case "wound":
            return f"The GM wounded {figure}{amount}{fallen}."
        case "heal":
            return f"The GM healed {figure}{amount}{fallen}."
        case "grant" if event.amount is None:
            return f"The GM changed a modifier on {figure}."
        case "grant" if event.amount:
            rounds = count(event.rounds, "round")
            return f"The GM gave {figure} {signed(event.amount)} {esc(event.name)} for {rounds}."
        case "grant":
            return f"The GM ended {esc(event.name)} on {figure}."


def movement(events: Iterable[e.Event], sides: Sequence[str]) -> str:
    """Steps 1 to 4, so far, in one line."""
    parts = []
    for event in events:
        if isinstance(event, e.MoraleChecked):
            outcome = "kept their nerve" if event.held else "lost their nerve"
            parts.append(f"{esc(sides[event.side])} {outcome}.")
        elif isinstance(event, _Movement):
            parts.append(narration(event, sides))
    return " ".join(parts)


def edit_lines(events: Iterable[e.Event]) -> list[str]:
    edits = [event for event in events if isinstance(event, e.Edited)]
    lines = []
    for arrived, run in groupby(edits, lambda event: event.change == "enlist"):
        if arrived:
            lines.append(f"{roll_call([event.figure for event in run])} joined the fight.")
        else:
            lines += [edit_line(event) for event in run]
    return lines


def title(view: View) -> str:
    shift = "" if view.range == view.range_before else f"{band(view.range_before)} → "
    return f"Round {view.round} · {shift}{band(view.range)} range"


def in_brief(view: View) -> str:
    return f"{view.sides[0].name} against {view.sides[1].name}, round {view.round}"


def account(events: Sequence[e.Event], view: View, players: Collection[str]) -> list[str]:
    """The whole round. A change of plan is told only for `players`' figures."""
    sides = [side.name for side in view.sides]
    opening = [track(view.range), movement(events, sides), *edit_lines(events)]
    blocks = [opening, _deeds(events, sides, players), _blanks(events), standings(view)]
    return [line for block in blocks if any(block) for line in (*filter(None, block), "")][:-1]


def _deeds(events: Sequence[e.Event], sides: Sequence[str], players: Collection[str]) -> list[str]:
    lines: list[str] = []
    exposed: set[str] = set()
    for event in events:
        match event:
            case e.Attacked():
                if event.exposed and event.target not in exposed:
                    exposed.add(event.target)
                    lines.append(f"Every guard was busy: {esc(event.target)} was exposed!")
                if event.damage:
                    lines.append(_blow(event, event.damage))
            case e.Healed():
                amount = "" if event.amount is None else f" for {event.amount}"
                up = ": **back on their feet**" if event.revived else ""
                lines.append(f"{esc(event.figure)} healed {esc(event.target)}{amount}{up}")
            case e.Overruled() if event.figure not in players:
                pass
            case e.Escaped() | e.Spoke() | e.Carried() | e.Improvised() | e.Overruled():
                lines.append(narration(event, sides))
            case (
                e.Helped()
                | e.Affected()
                | e.Unaffected()
                | e.Recovered()
                | e.Regained()
                | e.Seared()
            ):
                lines.append(narration(event, sides))
            case e.Suffered():
                lines.append(f"{esc(event.figure)} suffered from being {esc(event.effect)}")
            case e.SaveRolled() | e.Recharged():
                pass
            case e.MoraleChecked() | e.Surprised() | e.Moved() | e.Declared() | e.Edited():
                pass  # told before the deeds
            case e.Idled() | e.Manoeuvred():
                pass  # told after them
            case e.Opened() | e.RoundBegan() | e.InitiativeRolled() | e.RangeSettled() | e.Ended():
                pass  # plain from the title, the track or the summary
    return lines


def _blow(event: e.Attacked, damage: e.Damage) -> str:
    blow = f"{esc(event.figure)}{_STYLES.get(event.style, '')} hit {esc(event.target)}"
    if damage.dealt is not None:
        blow += f" for {damage.dealt}" if damage.dealt else ", but the armour held"
    return blow if damage.status == "standing" else f"{blow}: **{STATUS[damage.status]}**"


def _blanks(events: Sequence[e.Event]) -> list[str]:
    """Those who missed, and those who made no attack, with the reason."""
    missed = [a.figure for a in events if isinstance(a, e.Attacked) and not a.damage]
    idle: dict[str, list[str]] = defaultdict(list)
    for event in events:
        if isinstance(event, e.Idled):
            idle[_EXCUSES[event.excuse]].append(event.figure)
        elif isinstance(event, e.Manoeuvred) and not event.succeeded:
            idle[f"failed to {event.action}"].append(event.figure)
    lines = [f"{roll_call(missed)} missed"] if missed else []
    return lines + [f"No attack from {roll_call(names)}: {why}" for why, names in idle.items()]


def health(figure: FigureView) -> str:
    if figure.status != "standing":
        return STATUS[figure.status] + (", carried off" if figure.carried_off else "")
    return "{}/{}".format(*figure.health) if figure.health else figure.condition


def standings(view: View) -> list[str]:
    """In words, what the picture shows of each figure."""
    lines = []
    for side in view.sides:
        groups: dict[str, list[str]] = defaultdict(list)
        for figure in side.figures:
            unhurt = figure.status == "standing" and figure.condition == "fresh"
            role = ROLES.get(figure.role, "") if figure.status == "standing" else ""
            groups[f"{'unhurt' if unhurt else health(figure)} {role}".strip()].append(figure.name)
        told = " · ".join(f"{roll_call(names)} {state}" for state, names in groups.items())
        lines.append(f"**{esc(side.name)}** {told}")
    return lines


def _digest(number: int, events: Sequence[e.Event]) -> str:
    """One line for a round that the bot played through."""
    blows = [(a.target, a.damage) for a in events if isinstance(a, e.Attacked) and a.damage]
    fell = [target for target, damage in blows if damage.status != "standing"]
    left = [name for event in events if isinstance(event, e.Escaped) for name in event.figures]
    news = [f"{roll_call(who)} {did}" for who, did in ((fell, "fell"), (left, "escaped")) if who]
    return f"**Round {number}** {'; '.join([count(len(blows), 'hit'), *news])}"


def screens(title: str, lines: list[str], dice: Control, picture: View | None) -> list[Screen]:
    *earlier, last = (Screen(title, page, tone="report") for page in paginate(lines, BODY_LIMIT))
    return [*earlier, replace(last, rows=((Button("Show dice", dice),),), picture=picture)]


def digest_screens(rounds: Sequence[tuple[Sequence[e.Event], View]], dice: Control) -> list[Screen]:
    first, last = rounds[0][1].round, rounds[-1][1].round
    heading = f"Round {first}" if first == last else f"Round {first} to {last}"
    return screens(heading, [_digest(view.round, events) for events, view in rounds], dice, None)


def alt_text(view: View) -> str:
    sides = "; ".join(
        f"{side.name}: {len(side.standing)} of {len(side.figures)} standing" for side in view.sides
    )
    moment = title(view) if view.round else f"The opening, at {band(view.range)} range"
    return shorten(plain(f"Range track. {moment}. {sides}. The message gives each figure."), 1024)
