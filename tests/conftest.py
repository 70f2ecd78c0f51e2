import gc

import discord
import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # As in the bot itself: a full collection is slow, so make it rare and spare it the modules.
    gc.freeze()
    gc.set_threshold(10_000, 10, 50)


@pytest.fixture(autouse=True)
def nothing_reaches_discord(monkeypatch):
    monkeypatch.setattr(discord.http.Route, "BASE", "http://127.0.0.1:9/api/v10")
    for key in ("DISCORD_TOKEN", "POLTROON_DB", "POLTROON_KEEP_DAYS", "INVOCATION_ID"):
        monkeypatch.delenv(key, raising=False)
