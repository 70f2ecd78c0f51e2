import asyncio
from dataclasses import replace

import pytest

from bot import limits
from bot.core.caller import Press
from bot.core.errors import Refusal
from bot.duel import challenges
from bot.duel.challenges import Contender, Terms
from bot.encounter import forecasts, gm, lobby, undo
from bot.encounter.setup import Setup
from bot.fights import store
from bot.fights.verification import record_of
from bot.ui.screen import Control
from poltroon.verify import verify
from storage import fights
from tests.support.desk import GM, offered


async def test_clicks_at_once_all_count_in_order_and_resolve_the_round_once(desk):
    await desk.melee()
    attack, before = offered(desk.channel.board, "Attack"), (await desk.fight()).row.steps
    await asyncio.gather(*(desk.press(desk.caller(user), attack) for user in (3, 1, 2)))
    fight = await desk.fight()
    assert [entry.by for entry in await store.entries(desk.db, fight, before + 1)] == [
        "3",
        "1",
        "2",
    ]
    assert fight.snapshot.state.round == 2


async def test_the_same_interaction_twice_counts_once(desk):
    await desk.melee()
    wound, join = desk.caller(), desk.caller(9)
    await gm.wound(wound, "Ogre 1", 5)
    await lobby.join(join, None, None)
    outcomes = await asyncio.gather(
        gm.wound(wound, "Ogre 1", 5),
        lobby.join(join, None, None),
        return_exceptions=True,
    )
    state = (await desk.fight()).snapshot.state
    assert [type(outcome).__name__ for outcome in outcomes] == ["Repeat", "Repeat"]
    assert (state.named["Ogre 1"].wounds, len(state.sides[0].figures)) == (5, 4)


@pytest.mark.parametrize("button", ["Resolve the round", "Undo"])
async def test_a_double_tap_counts_once(desk, button):
    await desk.melee()
    await desk.tap(GM, "GM")
    press, before = offered(desk.channel.private[-1], button), (await desk.fight()).row.steps
    await asyncio.gather(desk.press(desk.caller(), press), desk.press(desk.caller(), press))
    assert (await desk.fight()).row.steps == before + 1
    assert "earlier moment" in desk.channel.private[-1].content


async def test_a_double_tap_on_roll_rolls_once(desk):
    first, second = Contender(1, "A", traits="hp=50"), Contender(2, "B", traits="hp=50")
    await challenges.challenge(desk.caller(1), first, second, Terms(by_hand=True))
    await desk.tap(2, "Accept")
    roll = offered(desk.channel.board, "Roll")
    await asyncio.gather(desk.press(desk.caller(1), roll), desk.press(desk.caller(2), roll))
    assert (await fights.by_id(desk.db, roll.control.subject)).steps == 3


async def test_stale_and_foreign_buttons_change_nothing(desk):
    await desk.melee()
    attack = offered(desk.channel.board, "Attack")
    await gm.resolve_round(desk.caller())
    current = Press(replace(attack.control, stamp="2.0"))
    before = (await desk.fight()).row
    for caller, press in [
        (desk.caller(1), attack),
        (desk.caller(1, channel=2, guild=2), current),
        (desk.caller(1), Press(replace(current.control, verb="accept"))),
        (desk.caller(1), Press(replace(current.control, subject=5))),
        (desk.caller(1), Press(Control("unheard-of"))),
    ]:
        told = len(desk.channel.private)
        await desk.press(caller, press)
        assert len(desk.channel.private) == told + 1
    assert (await desk.fight()).row == before


async def test_an_action_that_fails_halfway_leaves_no_trace(desk):
    await desk.melee()
    before = (await desk.fight()).row
    with pytest.raises(Refusal, match="is full"):
        await gm.reinforce(desk.caller(), "28 rats", None)
    assert (await desk.fight()).row == before
    await desk.tap(2, "Attack")
    assert len((await desk.fight()).snapshot.state.sides[1].figures) == 3


async def test_an_action_is_committed_before_anyone_hears_of_it(desk):
    await desk.melee(players=1)
    seen = []

    async def edit(message, screen):
        seen.append((await desk.fight()).snapshot.state.round)

    desk.channel.edit = edit
    await desk.tap(1, "Attack")
    assert seen == [2, 2]


async def test_a_fight_that_outlives_a_change_of_rules_replays_from_the_change(desk, monkeypatch):
    await desk.melee()
    await gm.resolve_round(desk.caller())
    for module in ("bot.fights.update", "poltroon.record", "poltroon.verify"):
        monkeypatch.setattr(f"{module}.REVISION", 2)
    await gm.wound(desk.caller(), "Ogre 1", 1)
    for _ in range(2):
        await undo.undo(desk.caller())
    await gm.resolve_fight(desk.caller())
    fight = await desk.fight()
    verdict = verify(await record_of(desk.db, fight))
    assert (verdict.difference, verdict.result_confirmed, verdict.replayed) == (None, True, 4)
    assert verdict.not_replayed and verdict.dice_checked == fight.row.drawn


async def test_limits_are_refused_clearly(desk, monkeypatch):
    await desk.melee()
    for _ in range(limits.FIGURES_PER_PLAYER - 1):
        await lobby.join(desk.caller(2), None, None)
    with pytest.raises(Refusal, match="10 figures, which is the limit"):
        await lobby.join(desk.caller(2), None, None)
    monkeypatch.setattr(limits, "FIGHTS_PER_USER", 1)
    monkeypatch.setattr(limits, "FIGHTS_PER_SERVER", 2)
    with pytest.raises(Refusal, match="You have 1 fight open"):
        await lobby.start(desk.caller(channel=2), Setup(foes="rat"))
    await lobby.start(desk.caller(7, channel=2), Setup(foes="rat"))
    with pytest.raises(Refusal, match="This server has 2"):
        await lobby.start(desk.caller(8, channel=3), Setup(foes="rat"))
    with (
        desk.caller().simulating(),
        pytest.raises(Refusal, match="still being worked out"),
    ):
        await forecasts.forecast(desk.caller(), None, False, 100)
