"""The checkout's own virtual environment, for `scripts/run` and `scripts/test`."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PROGRAMS = FOLDER / ("Scripts" if os.name == "nt" else "bin")


def install(*extras: str) -> None:
    """Install the checkout with these extras, unless that was done for this setup.cfg."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("insult needs Python 3.11 or later.")
    wanted = f"{ROOT}[{','.join(extras)}]" if extras else str(ROOT)
    digest = hashlib.sha256(wanted.encode() + (ROOT / "setup.cfg").read_bytes())
    done = FOLDER / f"installed-{digest.hexdigest()[:16]}"
    if done.exists():
        return
    print(f"Installing into {FOLDER} ...", file=sys.stderr)
    if not any(PROGRAMS.glob("pip*")):
        venv.create(FOLDER, with_pip=True, symlinks=os.name != "nt")
    command = [str(PROGRAMS / "python"), "-m", "pip", "install", "--quiet", "--editable", wanted]
    if status := subprocess.call(command, stdout=sys.stderr):
        sys.exit(status)
    done.touch()
