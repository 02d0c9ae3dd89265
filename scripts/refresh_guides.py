"""Run the commands that a page shows, and write what they print under them.

    python scripts/refresh_guides.py [PAGE...]

Each page gets an empty home folder, with the examples in it. A block whose first line is a comment
that names a file is saved as that file. In a `console` block, a line after `$ ` is run.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
FILE_NAME = re.compile(r"(?:#|//) ([\w-]+\.\w+)\n")
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)", re.M)


def shows_output(page: Path) -> bool:
    return "```console\n" in page.read_text("utf-8")


def printed(command: str, home: Path) -> str:
    print(f"$ {command}", file=sys.stderr)
    environment = {
        "HOME": str(home),
        "COLUMNS": "100",
        "LANG": "C.UTF-8",
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
    }
    run = subprocess.run(
        command, shell=True, cwd=home, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    )
    if run.returncode:
        sys.exit(f"`{command}` ended with status {run.returncode}")
    lines = run.stdout.replace(str(home), "~").strip("\n").splitlines()
    return "".join(f"{line.rstrip()}\n" for line in lines)


def refresh(page: Path, home: Path) -> None:
    def follow(block: re.Match[str]) -> str:
        language, text = block.groups()
        if name := FILE_NAME.match(text):
            (home / name[1]).write_text(text, "utf-8")
        if language != "console":
            return block[0]
        calls = (f"$ {command}\n{printed(command, home)}" for command in COMMAND.findall(text))
        return f"```console\n{''.join(calls)}```"

    shutil.copytree(ROOT / "examples", home / "examples")
    page.write_text(BLOCK.sub(follow, page.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    for page in sys.argv[1:] or filter(shows_output, PAGES):
        with TemporaryDirectory() as home:
            refresh(Path(page), Path(home).resolve())
