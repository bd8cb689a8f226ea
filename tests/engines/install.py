"""Puts Firefox's driver, which Debian lacks, in `.tools`: `python -m tests.engines.install`."""

import shutil
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parents[2] / ".tools" / "geckodriver"
GECKODRIVER = Path(shutil.which("geckodriver") or FOLDER / "bin" / "geckodriver")


def install():
    if GECKODRIVER.exists():
        return
    if not shutil.which("micromamba"):
        sys.exit("Firefox's tests need `geckodriver` on the PATH, or `micromamba` to fetch it.")
    options = ["--yes", "--quiet", "--channel", "conda-forge", "--prefix", FOLDER]
    subprocess.run(["micromamba", "create", *options, "geckodriver"], check=True)


if __name__ == "__main__":
    install()
