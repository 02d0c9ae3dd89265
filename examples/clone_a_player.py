"""Clone a player from hand histories, and write the clone to `clone.toml`.

python examples/clone_a_player.py Ann my_hands/  # then: railbird serve clone.toml
python examples/clone_a_player.py                # on a few made-up hands, saving nothing
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from railbird import clone, match
from railbird.history import distinct_hands

if len(sys.argv) == 2:
    sys.exit("Give the player's name, and then the files or folders that hold their hands.")

with TemporaryDirectory() as scratch:
    name, *paths = sys.argv[1:] or ["barnacle", Path(scratch, "night.phhs")]
    if not sys.argv[1:]:
        match(["barnacle", "granite"], hands=16, workers=1, log=paths[0])
    found = clone(distinct_hands(paths), name)

print(f"Trust: {found.trust.level}. {found.trust.reason}")
for key in ("vpip", "pfr"):
    print(f"{key}: {found.real.rates()[key]:.0%} real, {found.cloned.rates()[key]:.0%} cloned")
if sys.argv[1:]:
    Path("clone.toml").write_text(found.toml, encoding="utf-8")
    print("To play it: railbird serve clone.toml")
