"""Measure every stock figure's threat, and with --write put it in the bestiary."""

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from poltroon.balance import threat
from poltroon.bestiary import stock
from poltroon.rulebook import default_rulebook

FIGHTS = 1000
BESTIARY = Path(__file__).parent.parent / "poltroon" / "data" / "bestiary.toml"


def measure(name):
    return threat(default_rulebook(), stock()[name], FIGHTS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        threats = dict(zip(stock(), pool.map(measure, stock()), strict=True))
    for name, value in threats.items():
        print(f"{name:14} {value}")
    if options.write:
        values = iter(threats.values())  # in the file's own order
        text = re.sub(
            r"(?m)^threat = .*", lambda _: f"threat = {next(values)}", BESTIARY.read_text()
        )
        BESTIARY.write_text(text)


if __name__ == "__main__":
    main()
