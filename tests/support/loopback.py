"""The real `poltroon` command, with discord.py pointed at the stand-in on STAND_IN_PORT."""

import os


def point_at_stand_in():
    import discord
    import yarl

    address = f"127.0.0.1:{int(os.environ['STAND_IN_PORT'])}"
    discord.http.Route.BASE = f"http://{address}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")


if __name__ == "__main__":
    point_at_stand_in()
    from bot.cli import main

    raise SystemExit(main())
