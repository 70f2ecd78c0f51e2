"""Set up a private environment, then run the bot, the checks, or any `poltroon` command.

python3 run.py           the bot
python3 run.py demo      the bot in a browser, with no token
python3 run.py test      the tests, ruff, mypy and the layering check
python3 run.py play      or any other command
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
# One more than there are cores, since the tests of a whole process do much waiting.
TESTS_AT_ONCE = min((os.cpu_count() or 1) + 1, 8)
CHECKS = (
    ["ruff", "check"],
    ["ruff", "format", "--check"],
    ["mypy"],
    ["lint-imports"],
    ["python", "-m", "compileall", "-q", "bot", "cogs", "poltroon", "storage"],  # for each process
    ["pytest", "-q", f"--numprocesses={TESTS_AT_ONCE}", "--dist=worksteal"],
)


def install(extras: str) -> None:
    """Only when what is wanted has changed, or the folder has moved."""
    stamp = VENV / f"installed{extras}"
    lists = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(lists + os.fsencode(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This takes a minute.", file=sys.stderr, flush=True)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError):
        sys.exit("Python could not make a virtual environment. On Debian, install python3-venv.")
    pip = [str(BIN / "python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    project = ["--constraint", "constraints.txt", "--editable", f".{extras}"]
    if subprocess.call([*pip, *project], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed. Check the network, and run this again.")
    stamp.write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script is how an older Python finds out
        sys.exit("Poltroon needs Python 3.11 or later.")
    if arguments == ["test"]:
        install("[dev]")
        results = [subprocess.call([str(BIN / tool), *flags], cwd=ROOT) for tool, *flags in CHECKS]
        return int(any(results))
    install("[demo]" if arguments[:1] == ["demo"] else "")
    command = [str(BIN / "poltroon"), *(arguments or ["run"])]
    if os.name != "nt":
        os.execv(command[0], command)  # so that signals reach the bot itself
    # Ctrl-C reaches the bot too. Raised here, it would kill the bot in the middle of its stop.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
