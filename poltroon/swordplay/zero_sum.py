"""The best mixed strategies of a game in which two players each have three choices."""

from collections.abc import Iterator, Sequence
from itertools import combinations

Mix = tuple[float, float, float]
Payoffs = Sequence[Sequence[float]]  # to the first player, by its choice and then the other's

_PURE: tuple[Mix, ...] = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_ROUNDING = 1e-15


def best_mixes(payoffs: Payoffs) -> tuple[Mix, Mix]:
    theirs = [[-payoff for payoff in column] for column in zip(*payoffs, strict=True)]
    return _maximin(payoffs), _maximin(theirs)


def _maximin(payoffs: Payoffs) -> Mix:
    replies: Payoffs = list(zip(*payoffs, strict=True))

    def guarantee(mix: Mix) -> float:
        x, y, z = mix
        return min([x * a + y * b + z * c for a, b, c in replies])

    return max(_corners(replies), key=guarantee)


def _corners(replies: Payoffs) -> Iterator[Mix]:
    """The best mix lies where two of these hold: a choice is unused, or two replies tie."""
    ties = [
        (one[0] - other[0], one[1] - other[1], one[2] - other[2])
        for one, other in combinations(replies, 2)
    ]
    for (a, b, c), (d, e, f) in combinations([*_PURE, *ties], 2):
        x, y, z = b * f - c * e, c * d - a * f, a * e - b * d
        total = x + y + z
        if total and min(x / total, y / total, z / total) > -_ROUNDING:
            yield abs(x / total), abs(y / total), abs(z / total)
