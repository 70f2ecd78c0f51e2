import asyncio
import re
import signal
import sys
from functools import partial

from playwright.async_api import async_playwright, expect

from tests.support.camera import CHROMIUM, OFFLINE, needs_chromium

PATIENCE = 60_000


@needs_chromium
async def test_the_demo_is_played_in_a_browser_and_leaves_nothing_behind(tmp_path):
    command = sys.executable, "-m", "bot.cli", "demo", "--no-browser"
    as_a_background_job = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    demo = await asyncio.create_subprocess_exec(
        *command, cwd=tmp_path, stdout=asyncio.subprocess.PIPE, preexec_fn=as_a_background_job
    )
    try:
        first_line = (await asyncio.wait_for(demo.stdout.readline(), 60)).decode()
        url = re.search(r"http://127\.0\.0\.1:\S+", first_line)[0]
        async with async_playwright() as playwright:
            browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
            page = await browser.new_page()
            await page.goto(url)
            channel = page.locator("#channel-message-list")
            await expect(channel).to_contain_text("Welcome!", timeout=PATIENCE)
            await channel.get_by_role("button", name="Join", exact=True).click()
            await expect(channel).to_contain_text("GM, Fighter", timeout=PATIENCE)
            await channel.get_by_role("button", name="Begin").click()
            await expect(channel).to_contain_text("Round 1", timeout=PATIENCE)
            await expect(channel.locator(".embed-card img")).to_be_visible(timeout=PATIENCE)
            await browser.close()
    finally:
        demo.send_signal(signal.SIGTERM)
        code = await asyncio.wait_for(demo.wait(), 30)
    assert code == 0 and not await asyncio.to_thread(lambda: list(tmp_path.iterdir()))
