"""Who may call a handler. Each function refuses everyone else.

Which figure or side a player may then command is for `Authority` to say.
"""

from bot.encounter.state.authority import Authority
from bot.fights.runner import anyone

__all__ = ["anyone", "gm", "keeper", "player", "player_or_keeper"]


def gm(asker: Authority) -> None:
    """The fight's own GM, or one of the campaign's."""
    asker.require_gm()


def player(asker: Authority) -> None:
    """Anyone with a figure in the fight, or a GM."""
    if not (asker.is_gm or asker.all_own):
        raise asker.no_figure()


def _keeps_the_party(asker: Authority) -> bool:
    campaign = asker.caller.acting_for
    return campaign is not None and asker.caller.may_change(campaign)


def keeper(asker: Authority) -> None:
    """Someone who looks after the campaign's characters, and comes here for one of them."""
    if not _keeps_the_party(asker):
        asker.require_gm()


def player_or_keeper(asker: Authority) -> None:
    if not _keeps_the_party(asker):
        player(asker)
