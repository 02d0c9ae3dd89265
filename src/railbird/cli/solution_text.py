"""A solution, in a terminal."""

from math import floor, log10
from typing import Final

from rich.console import Console
from rich.text import Text

from railbird.cards.holdings import CLASS_NAMES
from railbird.cli.grid import print_grid, shade
from railbird.cli.output import print_table
from railbird.game.wire import Json
from railbird.solver.lines import advice_json, nodes_json
from railbird.solver.sizes import PLAYERS
from railbird.solver.solution import Solution
from railbird.solver.steps import step_name
from railbird.text import printable

_PASSIVE: Final = {"fold": "#35607f", "check": "#23805f", "call": "#23805f"}
_BETS: Final = ("#b8702a", "#c04e36", "#a02c44", "#8250b8")
_MIXED_UNDER: Final = 0.85


def print_solution(solution: Solution, line: str | None) -> None:
    """With a `line`, that node. Otherwise advice for known cards, or else the first node."""
    advice = [] if line is not None else advice_json(solution)
    nodes = None if advice else nodes_json(solution, line or "")  # A wrong line prints nothing.
    report = _Report(solution)
    report.heading()
    if solution.exploit:
        report.exploit()
    for one in advice:
        report.advice(one)
    if nodes:
        report.node(nodes["equilibrium"], "at equilibrium")
        if solution.exploit:
            locked = nodes["exploit"]["player"] == solution.exploit.locked
            report.node(nodes["exploit"], "as locked" if locked else "against the lock")
    if line is None:
        print("\nTo see every hand at a node, add --line, as in --line '" + report.example + "'.")


def print_ranges(solution: Solution, line: str) -> None:
    node = (solution.exploit or solution).node(line)
    for player, side in enumerate(PLAYERS):
        print(f"{side}\t{node.export(player)}")
    for index in range(len(node.actions)):
        step, player = step_name(node.place.state, index), node.place.state.player
        print(f"{PLAYERS[player]} {step}\t{node.export(player, step)}")


class _Report:
    def __init__(self, solution: Solution) -> None:
        self._solution: Final = solution
        self._facts: Final = solution.to_json()
        self._names: Final = [printable(name) for name in solution.subgame.names]
        # Enough digits to tell a thousandth of the pot.
        self._digits: Final = max(0, 3 - floor(log10(self._facts["stake"])))
        self.example: Final = ", ".join(self._facts["played"][:1]) or "check"

    def heading(self) -> None:
        facts = self._facts
        print(f"Board {facts['board']}, pot {facts['pot']:,} chips")
        for kind in ("bet", "raise"):
            print(printable(f"{kind.title()}s: {facts[kind] or 'none'}"))
        if facts["max_raises"] is not None:
            print(f"Raises on each street: at most {facts['max_raises']}")
        worth = "Prize equity" if facts["unit"] == "prizes" else "EV"
        print_table(
            ["", "Player", "Stack", "Combos", worth],
            [
                [
                    one["side"],
                    one["name"],
                    f"{one['stack']:,}",
                    f"{one['combos']:,.0f}",
                    self._n(ev),
                ]
                for one, ev in zip(facts["players"], facts["ev"], strict=True)
            ],
            left=(0, 1),
        )
        print(
            f"Exploitability {facts['exploitability_percent']:.3f}% of the pot, after "
            f"{facts['iterations']:,} iterations. {facts['seconds']:.2f} s."
        )

    def exploit(self) -> None:
        found = self._facts["exploit"]
        locked = PLAYERS.index(found["locked"])
        lock = printable(found["lock"])
        print(f"\n{self._names[locked]} is locked to {lock}, with trust {found['trust']:g}.")
        rows = [
            ("equilibrium", found["equilibrium_ev"], found["equilibrium_worst_ev"]),
            ("the exploit", found["ev"], found["worst_ev"]),
        ]
        print_table(
            [f"{self._names[1 - locked]} plays", "Against the lock", "At worst"],
            [[name, self._n(ev), self._n(worst)] for name, ev, worst in rows],
        )
        print(
            f"The exploit gains {self._n(found['gain'])} ({found['gain_percent']:.1f}% of the "
            f"pot), and risks {self._n(found['risk'])} ({found['risk_percent']:.1f}%) "
            "if the lock is wrong."
        )
        if found["trust"] < 1:
            most = found["best_ev"] - found["equilibrium_ev"]
            print(f"A best response would gain {self._n(most)}.")

    def advice(self, advice: Json) -> None:
        name = self._names[advice["player"]]
        views = ["equilibrium", *["exploit"] * bool(self._solution.exploit)]
        for decision in advice["decisions"]:
            print(f"\n{name} with {advice['hole']}, {_where(decision['line'])}:")
            rows = []
            for index, label in enumerate(decision["labels"]):
                rows.append([label + " (played)" * (index == decision["played"])])
                for view in views:
                    answer = decision[view]
                    rows[-1] += [
                        _share(answer["strategy"][index]),
                        self._n(answer["values"][index]),
                    ]
            print_table(["Action", *(word for v in views for word in (v.title(), "EV"))], rows)
            if decision["rare"]:
                print("The equilibrium almost never comes this way, so its play here is rough.")
        against = f"against {printable(self._facts['exploit']['lock'])}" if views[1:] else ""
        print(f"\nThe best line with {advice['hole']} {against or 'at equilibrium'}:")
        for step in advice["best_line"]:
            if step["player"] is None:
                print(f"  {step['label']}")
            else:
                who = self._names[step["player"]]
                print(f"  {who}: {step['label']}, {step['chance']:.0%} of the time")

    def node(self, node: Json, title: str) -> None:
        where = _where(node["line"])
        if node["player"] is None:
            print(f"\n{'A card is due' if node['cards'] else 'The hand is over'} {where}.")
            for name, held in zip(self._names, node["players"], strict=True):
                print(f"{name}: equity {_share(held['equity'])}, EV {self._n(held['ev'])} {title}")
            return
        held, labels = node["players"][node["player"]], [a["label"] for a in node["actions"]]
        print(f"\n{self._names[node['player']]} to act {where}, {title}. Pot {node['pot']:,}.")
        if not held["reached"]:
            print("Play never comes this way.")
        elif node["rare"]:
            print(f"Only {node['chance']:.2%} of hands come this way, so play here is rough.")
        if not held["kinds"]:
            return
        self._grid(held, labels)
        print_table(
            ["Hand", "Of range", "Equity", "EV", *labels],
            [
                [kind["kind"], _share(kind["share"]), _share(kind["equity"]), self._n(kind["ev"])]
                + [_share(chance) for chance in kind["strategy"]]
                for kind in ({**held, "kind": "all"}, *held["kinds"])
            ],
        )

    def _grid(self, held: Json, labels: list[str]) -> None:
        """Each cell has its likeliest action: a letter, or a bet's number from the smallest."""
        bets = [label for label in labels if label not in _PASSIVE]
        marks = ["x" if label == "check" else label[0] for label in labels if label in _PASSIVE]
        marks += [str(number + 1) for number in range(len(bets))]
        colours = [_PASSIVE[label] for label in labels if label in _PASSIVE]
        colours += [_BETS[3 if bet[0] == "a" else min(n, 2)] for n, bet in enumerate(bets)]
        texts, styles = ["·".center(5)] * len(CLASS_NAMES), [shade(0)] * len(CLASS_NAMES)
        for cell, name in enumerate(CLASS_NAMES):
            if chances := held["classes"].get(name, {}).get("strategy"):
                best = chances.index(max(chances))
                mixed = chances[best] < _MIXED_UNDER
                texts[cell] = f"{name:<3}{'~' if mixed else ' '}{marks[best]}"
                styles[cell] = f"{'' if mixed else 'bold '}white on {colours[best]}"
        print_grid(texts, styles, lowest_rank=self._solution.subgame.variant.lowest_rank)
        legend = Text()
        for mark, colour, label in zip(marks, colours, labels, strict=True):
            legend.append(f" {mark} ", f"white on {colour}").append(f" {label}  ")
        Console(highlight=False).print(legend.append("~ not always\n"), soft_wrap=True)

    def _n(self, number: float | None) -> str:
        return "-" if number is None else f"{round(number, self._digits) + 0:,.{self._digits}f}"


def _where(line: list[str]) -> str:
    return f"after {', '.join(line)}" if line else "at the start"


def _share(share: float | None) -> str:
    return "-" if share is None else f"{share:.0%}"
