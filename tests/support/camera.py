"""Simulated messages as a phone would show them, drawn by simcord in the system's Chromium."""

import io
import shutil
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from PIL import Image
from playwright.async_api import BrowserType, Page

WIDTH = 390
CHROMIUM = shutil.which("chromium")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no `chromium` is installed")
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
# simcord 3.2.1 drops an embed's blank lines and lets a long footer overflow. Discord does neither.
CSS = """.embed-card .embed-description .markdown-paragraph + .markdown-paragraph
{margin-top: 1.375em}
.embed-footer {overflow-wrap: anywhere}"""
_launch, _goto = BrowserType.launch, Page.goto


def _system_chromium(self, **options):
    return _launch(self, executable_path=CHROMIUM, args=OFFLINE, **options)


async def _goto_with_css(self, url, **options):
    await self.add_init_script(
        f"const s = new CSSStyleSheet(); s.replaceSync({CSS!r}); document.adoptedStyleSheets = [s]"
    )
    return await _goto(self, url, **options)


@asynccontextmanager
async def camera(env, channel, viewers, width=WIDTH):
    with (
        patch.object(BrowserType, "launch", _system_chromium),
        patch.object(Page, "goto", _goto_with_css),
    ):
        async with env.preview(channel, viewers=viewers, width=width, height=4000) as preview:

            async def shoot(path, viewer, messages):
                """Stack these messages as the viewer sees them; return their heights in pixels."""
                parts = []
                for message in messages:
                    capture = await preview.screenshot(viewer=viewer, target=message)
                    assert not capture.geometry["overflow"]["vertical"], "taller than the page"
                    parts.append(Image.open(io.BytesIO(capture.png)).convert("RGB"))
                sheet = Image.new("RGB", (width, sum(part.height for part in parts)))
                top = 0
                for part in parts:
                    sheet.paste(part, (0, top))
                    top += part.height
                sheet.save(path)
                return [part.height for part in parts]

            yield shoot
