"""Wounds that are carried from fight to fight."""

import re

import pytest

from bot.fights import store
from tests.support.messages import refusal, said, text

BRAND = {"name": "Brand", "upp": "999777", "gear": "sword"}  # out at 18 wounds, dead at 27


@pytest.fixture(autouse=True)
async def campaign(room):
    admin = room.member("Admin", manage_guild=True)
    await room.slash(admin, "campaign wounds", carry=True)
    await room.slash(admin, "campaign gm", member=room.gm)
    await room.aldric.submit_modal(await room.slash(room.aldric, "character create"), BRAND)


async def wounds(room):
    found = re.search(r"Wounds: (\d+)", said(await room.slash(room.aldric, "character show")))
    return int(found[1]) if found else 0


async def join(room):
    await room.slash(room.gm, "encounter start", foes="rat")
    await room.press(room.aldric, "Join")


async def hurt_elsewhere(room, amount):
    here, room.channel = room.channel, room.guild.create_text_channel("elsewhere")
    await join(room)
    await room.slash(room.gm, "gm wound", figure="Brand", amount=amount)
    await room.slash(room.gm, "encounter end")
    room.channel = here


async def test_a_fight_adds_only_what_it_changed(room):
    await join(room)
    await hurt_elsewhere(room, 15)
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 15

    await join(room)
    await room.slash(room.aldric, "rest")
    await room.slash(room.gm, "gm wound", figure="Brand", amount=2)
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 2


async def test_healing_in_one_fight_does_not_raise_someone_who_died_in_another(room):
    await hurt_elsewhere(room, 10)
    await join(room)
    await hurt_elsewhere(room, 99)
    await room.slash(room.gm, "gm heal", figure="Brand", amount=5)
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 27


async def test_a_rest_between_an_ending_and_its_undo_is_not_lost(room):
    await room.melee(players=1)
    await room.slash(room.gm, "gm wound", figure="Brand", amount=5)
    await room.slash(room.gm, "encounter end")
    await room.slash(room.aldric, "rest", amount=2)
    await room.slash(room.gm, "gm undo")
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 3


async def test_a_removed_figure_keeps_its_wounds_and_an_undo_counts_them_once(room):
    await room.melee()
    await room.slash(room.gm, "gm wound", figure="Brand", amount=5)
    await room.slash(room.gm, "gm remove", figure="Brand")
    assert await wounds(room) == 5
    await room.slash(room.gm, "gm undo")
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 5


@pytest.mark.parametrize(("taken", "kept"), [(5, 5), (27, 45)], ids=["hurt", "dead"])
async def test_a_new_sheet_neither_heals_nor_raises_the_dead(room, taken, kept):
    await hurt_elsewhere(room, taken)
    preview = await room.slash(room.aldric, "character import", text="Brand CCC777, axe")
    await room.press(room.aldric, "Save", preview.response)
    await room.aldric.submit_modal(
        await room.slash(room.aldric, "character edit"), BRAND | {"upp": "FFF777"}
    )
    assert await wounds(room) == kept


async def test_a_rematch_is_a_practice_bout_and_is_logged_as_whoever_asked(room):
    await hurt_elsewhere(room, 5)
    await room.melee(players=1)
    await room.slash(room.gm, "encounter end")
    await room.press(room.aldric, "Rematch")
    assert "practice bout" in text(room.board) and not (await room.state()).named["Brand"].wounds
    fight = await room.fight()
    (opening,) = await store.entries(room.services.db, fight)
    assert (opening.by, fight.row.owner_id) == (str(room.aldric.id), room.gm.id)

    await room.press(room.aldric, "Leave")
    await room.press(room.aldric, "Join")
    await room.slash(room.gm, "gm wound", figure="Brand", amount=9)
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 5


async def test_only_a_gm_raises_the_dead_and_only_by_name(room):
    await hurt_elsewhere(room, 99)
    assert "is dead" in refusal(await room.slash(room.aldric, "rest"))
    await room.slash(room.gm, "encounter start", foes="rat")
    assert "Brand is dead. Ask the GM" in refusal(await room.press(room.aldric, "Join"))
    assert "Still dead: Brand" in said(await room.slash(room.gm, "rest", everyone=True))
    assert await wounds(room) == 27
    assert "raised from the dead" in said(await room.slash(room.gm, "rest", name="brand"))
    assert await wounds(room) == 0


async def test_a_rest_during_a_fight_does_not_undo_a_death_in_it(room):
    await hurt_elsewhere(room, 10)
    await room.melee()
    await room.slash(room.aldric, "rest")
    await room.slash(room.gm, "gm wound", figure="Brand", amount=99)
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 27


async def test_leaving_a_lobby_sheds_no_wounds(room):
    await join(room)
    await room.slash(room.gm, "gm wound", figure="Brand", amount=4)
    await room.press(room.aldric, "Leave")
    assert await wounds(room) == 4


async def test_undoing_a_second_joining_brings_back_no_rested_wounds(room):
    await join(room)
    await room.slash(room.gm, "gm wound", figure="Brand", amount=5)
    await room.slash(room.gm, "gm remove", figure="Brand")
    await room.slash(room.aldric, "rest")
    await room.slash(room.aldric, "encounter join")
    for command in ("gm undo", "gm undo", "encounter end"):
        await room.slash(room.gm, command)
    assert await wounds(room) == 0


async def test_a_fight_from_before_wounds_were_settled_finds_them_in_its_log(room):
    await hurt_elsewhere(room, 10)
    await room.melee()
    room.services.warm[(await room.fight()).row.id].snapshot.settled.clear()
    await room.press(room.mira, "Attack")
    await room.slash(room.aldric, "rest")
    await room.slash(room.gm, "encounter end")
    assert await wounds(room) == 0
