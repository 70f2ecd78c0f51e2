"""Measure every stock figure's threat, and with --write put it in the bestiary."""

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from poltroon.figures.bestiary import archetypes, foes, stock
from poltroon.forecasts.balance import threat
from poltroon.rulebook.book import BASES, stock_rulebook

DATA = Path(__file__).parent.parent / "poltroon" / "data"


def measure(base, fights, name):
    return threat(stock_rulebook(base), stock(base)[name], fights)


def write(path, threats):
    values = iter(threats)  # in the file's own order
    text = re.sub(r"(?m)^threat = .*", lambda _: f"threat = {next(values)}", path.read_text())
    path.write_text(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--fights", type=int, default=200)
    options = parser.parse_args()
    for base in BASES:
        names = [*foes(base), *archetypes(base)]
        with ProcessPoolExecutor() as pool:
            threats = list(pool.map(partial(measure, base, options.fights), names))
        print(", ".join(f"{name} {value}" for name, value in zip(names, threats, strict=True)))
        if options.write:
            write(DATA / f"bestiary-{base}.toml", threats)


if __name__ == "__main__":
    main()
