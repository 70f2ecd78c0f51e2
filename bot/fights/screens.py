"""The seal on a fight's dice, and what checking its record found."""

from collections.abc import Sequence

from bot.core.errors import explanation
from bot.ui.screen import Screen, shorten
from bot.ui.words import count, esc
from poltroon.errors import PoltroonError
from poltroon.records.record import Seed
from poltroon.records.verification import Difference, Verdict

FINGERPRINT = 32  # hexadecimal digits of the commitment, which is 128 bits


def seal(commitment: str) -> str:
    return f"Seal {commitment[:FINGERPRINT]}" if commitment else ""


def _difference(found: Difference) -> str:
    recorded = esc(shorten(str(found.recorded), 200))
    expected = esc(shorten(str(found.expected), 200))
    match found.what:
        case "seed":
            text = f"seed {found.number} does not have the hash that was posted for it."
        case "die":
            text = f"die {found.number} is recorded as {recorded}, but the seed gives {expected}."
        case "dice":
            text = f"the dice do not add up: {recorded} recorded, where the rules give {expected}."
        case "start":
            text = "the position is missing, or is not the one that the earlier steps lead to."
        case "move":
            text = "a move cannot be played. It is malformed."
            if isinstance(found.expected, PoltroonError):
                text = f"a move cannot be played. {shorten(explanation(found.expected), 300)}"
        case "event":
            text = f"the record tells of {recorded}, but the replay gives {expected}."
        case "result":
            text = f"the result is recorded as {recorded}, but the replay gives {expected}."
    return f"In step {found.step}, {text}" if found.step else text[0].upper() + text[1:]


def verdict_screen(verdict: Verdict, remark: str = "", seeds: Sequence[Seed] = ()) -> Screen:
    if verdict.difference:
        return Screen(
            "The record does not match", (_difference(verdict.difference),), tone="warning"
        )
    lines = [f"**{esc(verdict.title)}**"] if verdict.title else []
    if verdict.dice_checked:
        dice = count(verdict.dice_checked, "die", "dice")
        lines.append(
            f"✓ No die was changed: all {dice} match what was sealed before the first roll."
        )
    if verdict.dice_unproven:
        unproven = count(verdict.dice_unproven, "die", "dice")
        lines.append(
            f"⚠ {unproven} not proven: given by hand, or from a seed that is still secret."
        )
    if verdict.replayed:
        confirmed = ", and the result is confirmed" if verdict.result_confirmed else " in part"
        lines.append(f"✓ It was played again with those dice{confirmed}.")
    if verdict.not_replayed:
        older = count(verdict.not_replayed, "step")
        lines.append(f"⚠ {older} played under older rules: dice checked, but not replayed.")
    if verdict.undos or verdict.edits:
        lines.append(
            f"It includes {count(verdict.undos, 'undo')} and {count(verdict.edits, 'GM edit')}."
        )
    if verdict.commitments:
        lines += ["", "To check it yourself, the seal is the start of this hash:"]
        lines += [f"`{commitment}`" for commitment in verdict.commitments[-20:]]
    lines += [f"Seed `{seed.seed}`" for seed in seeds[-20:]]
    if remark:
        lines += ["", remark]
    return Screen("The record checks out", tuple(lines), tone="victory")
