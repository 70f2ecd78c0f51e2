import pytest

from tests.support.messages import label, refusal, said, text


async def position(room):
    fight = await room.fight()
    return fight.snapshot.dump().partition(b',"table"')[0].partition(b'"position"')[
        2
    ], fight.row.owner_id


async def undo_label(room, gm=None):
    return label((await room.press(gm or room.gm, "GM")).response, "Undo")


CHANGES = [
    ("gm hand", {"figure": "Mira", "to": "tam"}, "the handing over of Mira"),
    ("gm hand", {"figure": "Ogre 1", "to": "tam"}, "the handing over of Ogre 1"),
    ("gm lead", {"by": "gm", "temper": "berserk"}, "the change in how a side is led"),
    ("gm seat", {"to": "tam"}, "the change of GM"),
    ("gm range", {"to": 5}, "the change of range"),
    ("gm wound", {"figure": "Ogre 1", "amount": "3"}, "the wounding of Ogre 1"),
    ("gm modifier", {"figure": "Mira", "name": "luck", "value": 1}, "the modifier on Mira"),
    ("gm reinforce", {"figures": "2 rats"}, "the reinforcements, Rat 1 and Rat 2"),
    ("gm remove", {"figure": "Mira"}, "the removal of Mira"),
    ("encounter leader", {"figure": "Mira"}, "making Mira the leader"),
    ("encounter settings", {"hidden": True, "timer": "1d"}, "the hiding of the foes' numbers"),
    ("encounter settings", {"hold": True}, "the change of settings"),
]


@pytest.mark.parametrize("begun", [False, True], ids=["lobby", "round 2"])
async def test_each_change_is_named_on_the_button_and_undone_alone(room, begun):
    await room.slash(room.gm, "encounter start", foes="2 ogres", range=6, doctrine="plain")
    for player in (room.aldric, room.mira):
        await room.press(player, "Join")
    if begun:
        await room.press(room.gm, "Begin")
        await room.slash(room.gm, "encounter next")
    before = await position(room)
    for command, options, what in CHANGES:
        given = {key: room.tam if value == "tam" else value for key, value in options.items()}
        await room.slash(room.gm, command, **given)
        assert await position(room) != before
        assert await undo_label(room, room.tam if command == "gm seat" else None) == f"Undo {what}"
        await room.restart()
        await room.slash(room.gm, "gm undo")
        assert await position(room) == before, command
        assert f"Gwen undid {what}" in text(room.public()[-2])

    if not begun:
        await room.press(room.gm, "Begin")
    await room.slash(room.gm, "encounter resolve")
    assert "result is confirmed" in said(await room.press(room.tam, "Verify"))


async def test_undo_goes_back_through_begin_to_the_lobby_and_the_fight_still_verifies(room):
    await room.begin()
    for _ in range(2):
        await room.slash(room.gm, "gm undo")
    assert "back to the lobby" in text(room.public()[-2]) and "Mira" not in text(room.board)
    await room.press(room.tam, "Join")
    await room.press(room.gm, "Begin")
    await room.play_out()
    assert "result is confirmed" in said(await room.press(room.tam, "Verify"))


async def test_undoing_a_ruling_leaves_the_leaders_move(room):
    await room.melee()
    await room.slash(room.aldric, "other", action="I kick the brazier")
    await room.slash(room.gm, "gm rule", ruling="Sparks")
    await room.slash(room.gm, "gm undo")
    assert (await room.state()).phase == "orders" and label(room.board, "Rule")


async def test_orders_given_since_are_kept_if_they_are_legal_and_named_if_not(room):
    await room.melee(players=4)
    await room.slash(room.gm, "gm wound", figure="Ogre 1", amount="5")
    await room.slash(room.aldric, "flank", target="Ogre 2", say="For the mule!")
    await room.slash(room.gm, "gm reinforce", figures="rat")
    await room.slash(room.mira, "attack", target="Rat")
    await room.slash(room.tam, "evade")
    await room.slash(room.gm, "gm undo")
    assert "Orders given since for Mira no longer stand" in text(room.public()[-2])
    await room.slash(room.gm, "gm undo")
    assert "no longer stand" not in text(room.public()[-2])

    named = (await room.state()).named
    assert (named["Aldric"].order.target, named["Aldric"].speech) == ("Ogre 2", "For the mule!")
    assert (named["Tam"].order.action, named["Mira"].order) == ("evade", None)
    assert named["Ogre 1"].wounds == 0
    await room.play_out()
    assert "result is confirmed" in said(await room.press(room.tam, "Verify"))


async def test_orders_for_a_later_round_are_not_played_in_an_earlier_one(room):
    await room.melee(players=3)
    await room.slash(room.gm, "encounter next")
    assert await undo_label(room) == "Undo round 1"
    await room.slash(room.mira, "attack", say="Round two")
    await room.slash(room.tam, "encounter away")
    await room.slash(room.gm, "gm undo")
    notice = text(room.public()[-2])
    assert "for Mira no longer stand" in notice and "What Mira said" in notice
    assert (await room.state()).named["Mira"].order is None and "away" in text(room.board)


async def test_a_removed_figure_comes_back_with_its_player(room):
    await room.melee()
    await room.slash(room.gm, "gm remove", figure="Mira")
    await room.slash(room.gm, "gm reinforce", figures="rat named Mira")
    for _ in range(2):
        await room.slash(room.gm, "gm undo")
    assert room.awaited() == [room.aldric, room.mira]


async def test_an_undo_button_never_takes_back_something_else(room):
    await room.melee()
    await room.slash(room.gm, "gm wound", figure="Ogre 1", amount="5")
    panel = (await room.press(room.gm, "GM")).response
    await room.slash(room.gm, "gm wound", figure="Ogre 2", amount="5")
    assert "Something else has been done" in said(await room.press(room.gm, "Undo the", panel))
    assert (await room.state()).named["Ogre 2"].wounds == 5


async def test_a_former_gm_can_undo_only_the_handover(room):
    await room.melee()
    await room.slash(room.gm, "gm seat", to=room.tam)
    await room.slash(room.tam, "gm range", to=3)
    assert "Only the GM" in refusal(await room.slash(room.gm, "gm undo"))


async def test_undoing_a_round_keeps_what_was_said_with_its_last_order(room):
    await room.melee(players=1)
    await room.slash(room.aldric, "attack", say="For the mule!")
    await room.slash(room.gm, "gm undo")
    assert (await room.state()).named["Aldric"].speech == "For the mule!"


async def test_a_change_that_closed_a_round_says_so_on_its_button(room):
    await room.melee()
    await room.press(room.aldric, "Attack")
    await room.slash(room.gm, "gm hand", figure="Mira")
    assert await undo_label(room) == "Undo the handing over of Mira, and round 1"
