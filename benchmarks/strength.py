"""Rebuild the tables of docs/reference/bots/strength.md.

    python benchmarks/strength.py                  # everything
    python benchmarks/strength.py opponents probe  # some sections

Every result is cached under a digest of what it depends on, so a stopped run resumes.
"""

import argparse
import re
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_cache_path
from strength_runs import Cache, Run
from strength_sections import HERE, SECTIONS

from railbird.errors import RailbirdError, UsageError


def rewrite(page: Path, name: str, text: str) -> None:
    """Replace what lies between a section's markers. A page without them gets them at its end."""
    start, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    old = page.read_text(encoding="utf-8") if page.exists() else "# Strength\n"
    if start not in old and end not in old:
        old += f"\n## {name.capitalize()}\n\n{start}\n{end}\n"
    new, found = re.subn(f"{start}.*?{end}", lambda _: f"{start}\n{text}\n{end}", old, flags=re.S)
    if found != 1:
        raise UsageError(f"{page} must have {start} and then {end}, once each")
    page.write_text(new, encoding="utf-8")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; default: all")
    add("--best", default="best", help="the champion")
    add("--former", default="g5", help="the one that it must beat")
    add("--ranked", nargs="+", default=["g48", "g47", "g48_draft"], help="the bots to rank")
    add("--only", nargs="+", metavar="OPPONENT", help="play just these opponents, or kinds")
    add("--match-hands", type=int, default=7_200, help="against each opponent, at each table")
    add("--rivers", type=int, default=40, help="for each bot's exact best response")
    add("--pluribus", type=Path, metavar="FOLDER", help="the hands of the Pluribus experiment")
    add("--sitting", type=int, default=200, help="hands before fresh bots sit down")
    add("--probe-hands", type=int, default=2_000, help="for each bot and kind of probe")
    add("--compare-hands", type=int, default=6_000, help="for each bot and field")
    add("--game-hands", type=int, default=12_000, help="the same, in Omaha and short deck")
    add("--adaptive-seeds", type=int, default=20, help="of adaptive against static")
    add("--seed", type=int, default=90_002, help="keep it clear of any seed that was tuned on")
    add("--workers", type=int, help="default: every core")
    add("--page", type=Path, default=HERE.parent / "docs/reference/bots/strength.md")
    add("--cache", type=Path, default=user_cache_path("railbird") / "strength")
    add("--stale", action="store_true", help="reuse results even though the code has changed")
    options = parser.parse_args(arguments)
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(sorted(unknown))}: choose from {', '.join(SECTIONS)}")
    try:
        run = Run(options, Cache(options.cache, options.stale))
        for name in options.sections or SECTIONS:
            text = SECTIONS[name](run)
            print(f"{text}\n", flush=True)
            rewrite(options.page, name, text)
    except (RailbirdError, OSError) as error:
        parser.error(str(error))
    except KeyboardInterrupt:
        parser.exit(130, "Stopped. Run it again to go on from here.\n")


if __name__ == "__main__":
    main()
