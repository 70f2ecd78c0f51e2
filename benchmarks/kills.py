"""Kill the bot with SIGKILL at random moments under play, and check that nothing is lost."""

import argparse
import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.kills import kill_and_audit

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        counts = asyncio.run(kill_and_audit(Path(folder), options.kills, seed=options.seed))
    print(f"{options.kills} kills; nothing lost, applied twice or rolled again.")
    for name, count in counts.items():
        print(f"{count:8,} {name}")
