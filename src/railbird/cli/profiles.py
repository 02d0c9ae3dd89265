"""`railbird profiles`: show or delete stored profiles."""

from pathlib import Path
from typing import Annotated, Any

import typer

from railbird.cards.holdings import CLASS_COMBOS, CLASS_NAMES
from railbird.cli.options import Json
from railbird.cli.output import print_json, print_table, warn
from railbird.cli.tracker import HEADINGS, LEGEND, StatRow, format_rate, print_stats, stat_cells
from railbird.errors import UsageError, suggestion
from railbird.opponents.summary import stakes_order, stakes_variant, starting_range, summarize
from railbird.opponents.tendencies import DEFAULT_TENDENCIES, player_tendencies, table_tendencies
from railbird.store.profile_file import Kind, ProfileKey, StoredProfile
from railbird.store.profiles import ProfileStore
from railbird.text import printable

Profiles = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="The folder of profiles.",
        show_default="$RAILBIRD_PROFILES, or your data folder",
    ),
]


def command(
    name: Annotated[str | None, typer.Argument(help="Show this one in detail.")] = None,
    profiles: Profiles = None,
    stakes: Annotated[str | None, typer.Option(help="Only these, such as cash_nl_1_2.")] = None,
    tables: Annotated[bool, typer.Option("--tables", help="Tables, not players.")] = False,
    min_hands: Annotated[int, typer.Option(min=0, help="List none with fewer.")] = 0,
    delete: Annotated[bool, typer.Option("--delete", help="Delete NAME's profiles.")] = False,
    as_json: Json = False,
) -> None:
    """List the stored profiles, show one player's, or delete it.

    Example: railbird profiles Ann --profiles profiles
    """
    if delete and name is None:
        raise UsageError("--delete needs the NAME whose profile is to go")
    store = ProfileStore(profiles, warn)
    if profiles and not profiles.exists():
        raise UsageError(f"{profiles}: there is no such folder. `railbird learn` makes it")
    kind: Kind = "table" if tables else "player"
    if name is None:
        listed = (one for one in store.profiles(kind, stakes) if one.profile.hands >= min_hands)
        found = [_describe(stored, detail=False) for stored in listed]
    else:
        found = [_describe(stored, detail=True) for stored in store.named(kind, name, stakes)]
    if not found:
        _refuse_unknown(store, kind, name, stakes)
    found.sort(key=lambda row: (stakes_order(row["stakes"]), -row["hands"], row["name"]))

    if delete:
        keys = [ProfileKey(row["stakes"], row["kind"], row["name"]) for row in found]
        gone = [key.stakes for key in keys if store.delete(key)]
        if as_json:
            print_json({"name": name, "deleted": gone})
        else:
            print(printable(f"Deleted {name} at {', '.join(gone)}."))
    elif as_json:
        print_json({"profiles": found})
    elif not found:
        print(printable(f"No profiles to list in {store.root}. `railbird learn PATH` adds some."))
    elif name is None:
        _print_list(found, kind)
    else:
        for row in found:
            _print_detail(row)


def _refuse_unknown(store: ProfileStore, kind: Kind, name: str | None, stakes: str | None) -> None:
    keys = list(store.owners())
    if stakes is not None and stakes not in (known := {key.stakes for key in keys}):
        raise UsageError(f"no profiles at {stakes!r}.{suggestion(stakes, known)}")
    if name is not None:
        others = {key.name for key in keys if key.kind == kind and stakes in (None, key.stakes)}
        hint = suggestion(name, others - {name})
        raise UsageError(f"no {kind} {name[:60]!r} in {store.root}.{hint}")


def _describe(stored: StoredProfile, *, detail: bool) -> dict[str, Any]:
    key, profile = stored.key, stored.profile
    if key.kind == "table":
        tendencies = table_tendencies(profile)
    else:
        tendencies = player_tendencies(profile, DEFAULT_TENDENCIES)
    row = key._asdict() | summarize(profile, tendencies)
    variant = stakes_variant(key.stakes)
    if detail and variant.hole_cards == 2:
        row["range"] = starting_range(tendencies, variant)
    return row


def _print_list(rows: list[dict[str, Any]], kind: str) -> None:
    for stakes in dict.fromkeys(row["stakes"] for row in rows):
        print(printable(stakes))
        listed = [row for row in rows if row["stakes"] == stakes]
        print_stats(
            kind.capitalize(),
            [StatRow(row["name"], row["hands"], row["stats"], row["type"]) for row in listed],
        )
        print()
    print(LEGEND)


def _print_detail(row: dict[str, Any]) -> None:
    from railbird.cli.grid import print_shares

    print(printable(f"{row['name']} at {row['stakes']}"))
    print(f"Hands: {row['hands']:,}. Type: {row['type']}. Tier: {row['tier']}.\n")
    lately = [format_rate(key, row["tendencies"][key]) for key in HEADINGS]
    rates, samples = stat_cells(row["stats"])
    print_table(
        ["", *HEADINGS.values()], [["All hands", *rates], ["", *samples], ["Lately", *lately]]
    )
    lowest_rank = stakes_variant(row["stakes"]).lowest_rank
    print(f"\n{LEGEND}\nLately is what the bots go by, with VPIP and PFR as at six seats.")
    if "range" in row:
        print("\nHands likely to be played when first in, from the cutoff of six seats:")
        print_shares(row["range"], least=0.25, lowest_rank=lowest_rank)
    if showdowns := row["showdowns"]:
        print(f"\nHands shown down ({sum(showdowns.values()):,}), which lean to the strong:")
        shown = [showdowns.get(name, 0) for name in CLASS_NAMES] / CLASS_COMBOS
        print_shares((shown / shown.max()).tolist(), least=1e-9, lowest_rank=lowest_rank)
    accuracy = row["accuracy"]
    if accuracy["reads"]:
        print(
            f"\nReads checked at showdown: {accuracy['reads']:,}. "
            f"In range {accuracy['in_range_rate']:.0%}, "
            f"percentile error {accuracy['mean_percentile_error']:.3f}, "
            f"bias {accuracy['bias']:+.3f} (above 0 is too tight)."
        )
    print()
