import json

import pytest

from bot import limits
from storage import retention
from tests.support.messages import label, labels, refusal, said, text

DAY = 86400


@pytest.fixture
async def admin(room):
    admin = room.member("Admin", manage_guild=True)
    await room.slash(admin, "campaign gm", member=room.gm)
    return admin


async def test_a_secret_monster_does_not_exist_for_anyone_but_the_campaigns_gms(room, admin):
    await room.gm.submit_modal(await room.slash(room.gm, "monster create"), {"name": "Gloomwyrm"})
    await room.tam.submit_modal(await room.slash(room.tam, "character create"), {"name": "Tam"})

    async def tries(typed):
        asked = [
            ("encounter start", {"foes": typed}),
            ("encounter start", {"foes": "rat", "allies": typed}),
            ("encounter prepare", {"name": "Den", "foes": typed}),
            ("encounter forecast", {"foes": typed, "fights": 100}),
            ("encounter balance", {"foe": typed}),
            ("bestiary", {"name": typed}),
        ]
        return [refusal(await room.slash(room.tam, name, **options)) for name, options in asked]

    assert all("There is no foe" in told for told in await tries("gloomwyrm"))
    assert not any("Gloomwyrm" in told for told in await tries("gloomworm"))
    await room.slash(room.tam, "encounter start", foes="rat")
    assert "no foe" in refusal(await room.slash(room.tam, "gm reinforce", figures="gloomwyrm"))
    assert "joined" in said(await room.slash(room.gm, "gm reinforce", figures="gloomwyrm"))


async def test_a_modifier_on_a_hidden_foe_is_hidden_too(room):
    await room.melee(hidden=True)
    await room.slash(room.gm, "gm modifier", figure="Ogre 1", name="cursed", value=-3, rounds=9)
    assert "changed a modifier on Ogre 1" in text(room.board)
    for _ in range(2):
        await room.slash(room.gm, "encounter next")

    async def export(who, **options):
        result = await room.slash(who, "encounter export", **options)
        return (await result.response.attachments[0].read()).decode()

    dice = await room.dice(2)
    assert "cursed" not in room.transcript() + dice + await export(room.mira)
    assert "−3 cursed" in await export(room.gm, full=True)


@pytest.mark.parametrize(
    ("options", "joins_as"), [({"figure": "Dragon"}, "Dragon"), ({"side": "foes"}, "Tam")]
)
@pytest.mark.parametrize("begun", [False, True], ids=["lobby", "fight"])
async def test_a_monster_or_a_place_among_the_foes_needs_the_gms_tap(
    room, options, joins_as, begun
):
    await (room.melee() if begun else room.slash(room.gm, "encounter start", foes="rat"))
    assert "GM's consent" in said(await room.slash(room.tam, "encounter join", **options))
    assert joins_as not in (await room.state()).named and room.pinged() == {room.gm.id}
    assert "Only the GM" in refusal(await room.press(room.tam, "Let"))
    await room.restart()
    await room.press(room.gm, f"Let {joins_as} in")
    assert (await room.fight()).snapshot.seat(joins_as).user == room.tam.id
    assert not label(room.board, "Let")


async def test_the_gm_consents_only_to_what_the_button_showed(room):
    await room.melee()
    await room.slash(room.tam, "encounter join", figure="Rat")
    panel = (await room.press(room.gm, "GM")).response
    await room.slash(room.tam, "encounter join", figure="Dragon")
    assert "answered or changed" in said(await room.press(room.gm, "Let Rat in", panel))
    await room.press(room.gm, "Decline")
    assert "declined your request" in text(room.public()[-2])
    assert len((await room.state()).sides[0].figures) == 2


async def test_a_first_figure_needs_no_consent_but_a_fresh_copy_of_the_dead_does(room):
    await room.melee()
    assert "You fight as" in said(await room.slash(room.tam, "encounter join"))
    await room.slash(room.gm, "gm wound", figure="Tam", amount="99")
    assert "consent" in said(await room.slash(room.tam, "encounter join"))
    await room.slash(room.tam, "encounter leave")
    assert "consent" in said(await room.slash(room.tam, "encounter join"))


async def test_the_gm_can_close_the_table(room):
    await room.slash(room.gm, "encounter start", foes="rat")
    panel = (await room.press(room.gm, "GM")).response
    await room.press(room.gm, "Close the table", panel)
    assert "table is closed" in text(room.board)
    assert "closed this fight" in refusal(await room.press(room.tam, "Join"))
    await room.press(room.gm, "Open the table", (await room.press(room.gm, "GM")).response)
    assert "You fight as" in said(await room.press(room.tam, "Join"))


@pytest.mark.parametrize("leaves", ["encounter leave", "gm hand", "gm remove"])
async def test_a_side_gets_its_own_temper_back_when_its_last_player_goes(room, leaves):
    await room.melee("3 goblins")
    await room.slash(room.gm, "gm hand", figure="Goblin 2", to=room.tam)
    assert (await room.state()).sides[1].temper_now == "fearless"
    await room.slash(room.gm, leaves, figure="Goblin 2")
    assert (await room.state()).sides[1].temper_now == "steady"


async def delete_my_data(room, who):
    await room.press(who, "Delete", (await room.slash(who, "mydata delete")).response)


async def test_someone_who_only_looked_in_is_forgotten_and_the_fight_stays(room):
    await room.slash(room.gm, "encounter start", foes="rat")
    for who, button in ((room.yrsa, "Join"), (room.mira, "Join"), (room.yrsa, "Leave")):
        await room.press(who, button)
    await room.press(room.gm, "Begin")
    await room.slash(room.yrsa, "encounter join", side="foes")
    await room.play_out()
    await delete_my_data(room, room.yrsa)
    await room.wait(2 * 3600)

    verdict = await room.press(room.mira, "Verify")
    assert "result is confirmed" in said(verdict)
    fight = await room.fight()
    stored = await verdict.response.attachments[0].read() + fight.row.snapshot
    assert b"Yrsa" not in stored and str(room.yrsa.id).encode() not in stored

    await delete_my_data(room, room.mira)
    await delete_my_data(room, room.gm)
    assert await room.load(fight.row.id) is None


@pytest.mark.parametrize("how", ["mydata delete", "character delete"])
async def test_what_is_deleted_is_in_neither_the_database_nor_its_log(room, how):
    await room.tam.submit_modal(await room.slash(room.tam, "character create"), {"name": "Xyzzy"})

    def on_disk():
        return b"".join(path.read_bytes() for path in room.settings.database.parent.iterdir())

    assert b"Xyzzy" in on_disk()
    await (
        delete_my_data(room, room.tam)
        if how == "mydata delete"
        else room.slash(room.tam, how, name="xyzzy")
    )
    assert b"Xyzzy" not in on_disk()


async def test_nothing_is_destroyed_on_part_of_a_name(room, admin):
    for kind in ("character", "monster"):
        await room.gm.submit_modal(
            await room.slash(room.gm, f"{kind} create"), {"name": "Marianne"}
        )
    await room.slash(room.gm, "encounter prepare", name="Marianne", foes="rat")
    await room.slash(room.gm, "encounter start", foes="rat")
    await room.press(room.gm, "Join")
    here, room.channel = room.channel, room.guild.create_text_channel("annex")
    await room.slash(room.gm, "campaign create", name="Marianne")
    room.channel = here
    for command, option in [
        ("character delete", "name"),
        ("monster delete", "name"),
        ("campaign delete", "name"),
        ("encounter prepared", "delete"),
        ("gm remove", "figure"),
        ("encounter leave", "figure"),
    ]:
        told = refusal(await room.slash(room.gm, command, **{option: "Mari"}))
        assert "Did you mean “Marianne”?" in told, command


async def test_a_prepared_encounter_is_replaced_only_on_a_second_tap(room):
    await room.slash(room.gm, "encounter prepare", name="Den", foes="2 wolves")
    asked = await room.slash(room.gm, "encounter prepare", name="den", foes="ogre")
    assert "2 wolves" in said(asked) and "2 wolves" in said(
        await room.slash(room.gm, "encounter prepared")
    )
    await room.press(room.gm, "Replace", asked.response)
    assert "den ogre" in said(await room.slash(room.gm, "encounter prepared"))


async def test_cancelling_a_tournament_takes_a_second_tap_and_keeps_its_bracket(room):
    await room.slash(room.gm, "tournament")
    for player in room.players:
        await room.press(player, "Join")
    await room.press(room.gm, "Begin")
    asked = await room.press(room.gm, "Cancel")
    assert asked.response.ephemeral and label(room.board, "Ready")
    await room.press(room.gm, "Cancel the tournament", asked.response)
    assert "cancelled" in text(room.board) and "Semi-finals" in text(room.board)
    assert "Bracket" in labels(room.board)


async def test_challenges_to_one_person_do_not_pile_up(room):
    async def challenge(**options):
        return said(await room.slash(room.tam, "duel", opponent=room.mira, **options))

    assert "calls you" in await challenge()
    assert "that very challenge" in await challenge()
    assert ["calls you" in await challenge(stakes=s) for s in "abc"] == [True, True, False]
    await room.press(room.mira, "Decline")
    assert "calls you" in await challenge(stakes="c")


async def test_someone_who_is_not_on_the_server_cannot_be_chosen(room, admin):
    await room.melee()
    outsider = room.env.create_user("Outsider")
    for command, options in [
        ("duel", {"opponent": outsider}),
        ("stage", {"first": "A", "second_player": outsider}),
        ("gm seat", {"to": outsider}),
        ("gm hand", {"figure": "Mira", "to": outsider}),
        ("campaign gm", {"member": outsider}),
    ]:
        assert "not on this server" in refusal(await room.slash(room.gm, command, **options))


async def test_no_embed_names_anyone_by_a_mention(room, admin):
    await room.slash(room.tam, "duel", opponent=room.mira, my_strength=1)
    shown = [room.board]
    await room.press(room.mira, "Accept")
    await room.slash(room.gm, "tournament")
    shown.append(room.board)
    for who, button in [(room.tam, "Join"), (room.yrsa, "Join"), (room.gm, "Begin")]:
        await room.press(who, button)
    for who in (room.tam, room.yrsa):
        await room.press(who, "Ready")
    await room.slash(room.gm, "encounter start", foes="rat")
    await room.slash(room.aldric, "encounter join", figure="Brand 999777 Sword-2, sword")
    shown.append(room.board)
    await room.slash(room.gm, "gm seat", to=room.yrsa)
    await room.slash(room.yrsa, "gm undo")
    await room.press(room.gm, "Begin")
    await room.play_out()
    await room.restart()
    await room.slash(room.aldric, "record")
    shown += [*room.public(), (await room.slash(room.gm, "campaign list")).response]

    embeds = json.dumps([embed.to_dict() for message in shown for embed in message.embeds])
    assert "<@" not in embeds
    assert "GM Gwen" in text(shown[2]) and "(Aldric)" in text(shown[2])
    assert "run by Gwen" in text(shown[1]) and "GMs: Gwen" in text(shown[-1])


async def test_a_server_that_removes_the_bot_loses_its_data_after_the_grace_period(room):
    await room.melee()
    guild, id_ = room.env.bot.get_guild(room.guild.id), (await room.fight()).row.id
    await room.env.bot.on_guild_remove(guild)
    await room.wait((limits.GRACE_DAYS - 1) * DAY)
    await room.restart()  # and finds itself back on the server
    await room.wait(2 * DAY)
    assert await room.load(id_)

    await room.env.bot.on_guild_remove(guild)
    await room.wait((limits.GRACE_DAYS + 1) * DAY)
    holdings = await retention.holdings(room.services.db, "server", room.guild.id, 0)
    assert await room.load(id_) is None and not any(holdings.values())


async def test_a_request_moves_nothing_on_and_cannot_be_made_for_ever(room):
    await room.melee("3 knights", players=1)
    await room.slash(room.gm, "gm modifier", figure="Aldric", name="luck", value=-9, rounds=99)
    await room.slash(room.gm, "gm lead", doctrine="gentle")
    await room.slash(room.aldric, "encounter away")
    before = (await room.state()).round
    await room.slash(room.tam, "encounter join", figure="Dragon")
    assert "withdrawn" in said(await room.slash(room.tam, "encounter leave"))
    for _ in range(2):
        await room.slash(room.tam, "encounter join", figure="Dragon")
        await room.press(room.gm, "Decline")
    assert "declined twice" in refusal(await room.slash(room.tam, "encounter join", side="foes"))
    assert (await room.state()).round == before


async def test_only_its_own_player_takes_a_figure_back_unasked(room):
    await room.melee(players=3, allies="dragon")
    await room.slash(room.mira, "encounter leave")
    for figure in ("Mira", "Dragon"):
        assert "consent" in said(await room.slash(room.yrsa, "encounter join", figure=figure))
    assert "You fight as" in said(await room.slash(room.mira, "encounter join", figure="Mira"))


async def test_a_latecomer_with_attacks_of_their_own_needs_consent(room):
    form = await room.slash(room.tam, "character create")
    await room.tam.submit_modal(form, {"name": "Doom", "gear": "doom 20d100 area 30"})
    await room.melee()
    assert "consent" in said(await room.slash(room.tam, "encounter join"))


async def test_a_player_cannot_hand_a_figure_past_a_closed_table(room):
    await room.melee()
    await room.press(room.gm, "Close the table", (await room.press(room.gm, "GM")).response)
    assert "closed" in refusal(await room.slash(room.mira, "gm hand", figure="Mira", to=room.tam))
    assert "already" in refusal(await room.slash(room.mira, "gm hand", figure="Mira", to=room.mira))


async def test_a_latecomer_who_gave_no_order_takes_neither_the_fight_nor_its_undo_away(room):
    await room.melee()
    await room.slash(room.gm, "gm range", to=3)
    await room.slash(room.yrsa, "encounter join")
    await room.slash(room.gm, "gm undo")
    await delete_my_data(room, room.yrsa)
    await room.slash(room.gm, "gm undo")
    assert (await room.state()).range == 2
    await room.slash(room.gm, "encounter resolve")
    await room.wait(2 * 3600)
    verdict = await room.press(room.mira, "Verify")
    assert "result is confirmed" in said(verdict)
    assert str(room.yrsa.id).encode() not in await verdict.response.attachments[0].read()


async def test_a_server_that_uses_the_commands_without_the_bots_member_keeps_its_data(room):
    await room.melee()
    bot, id_ = room.env.bot, (await room.fight()).row.id
    await bot.on_guild_remove(bot.get_guild(room.guild.id))
    bot.get_guild = lambda _: None
    await room.slash(room.tam, "help")
    await room.wait((limits.GRACE_DAYS + 1) * DAY)
    assert await room.load(id_)


async def test_an_import_waits_its_turn_behind_a_forecast(room):
    room.services.simulations.append((room.tam.id, room.guild.id))
    assert "understood" in said(await room.slash(room.tam, "character import", text="Al 777777"))
