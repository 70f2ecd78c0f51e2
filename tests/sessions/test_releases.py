"""What each release stored still opens and plays on, and what it named is still there."""

import itertools
import json
import shutil

import pytest

from bot.sessions.caller import Press
from bot.sessions.encounter.setup import Setup
from bot.sessions.proofs import record_of
from bot.text.screen import Control
from poltroon.record import read_record
from poltroon.verify import verify
from storage import fights
from tests.support.release import RELEASES, as_seen, surface
from tests.support.sessions import open_desk

pytestmark = pytest.mark.parametrize(
    "release", sorted(RELEASES.iterdir()), ids=lambda path: path.name
)


@pytest.fixture
def manifest(release):
    return json.loads((release / "manifest.json").read_text())


@pytest.fixture
async def desk(release, manifest, tmp_path):
    shutil.copy(release / "poltroon.db", tmp_path)
    async with open_desk(tmp_path / "poltroon.db") as desk:
        desk.now, desk.ids = manifest["now"], itertools.count(manifest["next_interaction"])
        yield desk


async def load(desk, id_):
    row = await fights.by_id(desk.db, int(id_))
    host = desk.app.hosts[row.kind]
    return host, await host.revive(row)


async def test_its_fights_open_as_they_stood_and_play_to_their_ends(desk, manifest):
    for id_, result in manifest["results"].items():
        assert (await load(desk, id_))[1].table.state.result() == result
    for user, custom_id in manifest["clicks"]:
        await desk.app.press(desk.caller(user), Press(Control.parse(custom_id)))
    await desk.app.rescue.undo(desk.caller())
    await desk.app.gm.play_on(desk.caller(), "fight")
    desk.now += 2 * 86400
    await desk.app.upkeep.tick()
    await desk.app.upkeep.finish()
    for id_ in manifest["results"]:
        host, fight = await load(desk, id_)
        verdict = verify(await record_of(host, fight))
        assert (
            fight.ended and verdict.difference is None and verdict.dice_checked == fight.row.drawn
        )


async def test_its_characters_monsters_house_rules_and_prepared_fights_still_work(desk):
    def elsewhere(*user):
        return desk.caller(*user, channel=2)

    await desk.app.mustering.start(
        elsewhere(), await desk.app.prepared.under(elsewhere(), "Den", Setup())
    )
    await desk.app.mustering.join(elsewhere(1), None, None)
    state = (await desk.app.encounters.load(elsewhere())).table.state
    assert list(state.named) == ["Zoë", "Warg 1", "Warg 2"]
    assert state.named["Zoë"].sheet.weapons == ("whip",)


async def test_its_commands_options_verbs_and_exports_remain(desk, manifest):
    assert set(manifest["surface"]) - set(await surface(desk.app)) == set()


def test_its_exported_record_still_verifies(release):
    verdict = verify(read_record((release / "record.json").read_bytes()))
    assert verdict.difference is None and verdict.dice_checked


async def test_its_unposted_reports_are_posted_whole(release, tmp_path):
    shutil.copy(release / "unposted.db", tmp_path)
    async with open_desk(tmp_path / "unposted.db") as desk:
        await desk.app.upkeep.tick()
        await desk.app.upkeep.finish()
    shown = [as_seen(screen) for screen in desk.channel.shown]
    reports = json.loads((release / "unposted.json").read_text())
    assert len(reports) == 2 and all(report in shown for report in reports)
