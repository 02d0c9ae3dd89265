/** The walk through a solved tree: the line so far, what can come next, and the ranges. */

/** @import { Nodes, Solution } from "./answers" */
import { action, field, note, openDialog, segments } from "../bench/controls.js";
import { api } from "./api.js";
import { card, cards } from "../shared/cards.js";
import { el, fill } from "../shared/dom.js";
import { classOf } from "../shared/grid.js";
import { capital, count, titled } from "../shared/words.js";
import { rangePanel } from "./ranges.js";
import { coloursOf, share } from "./words.js";

/** @param {string} id @param {string[]} line */
export const linkTo = (id, line) => `#${id}${line.length ? `/${encodeURIComponent(line.join(","))}` : ""}`;

/** A step of a line, as a word or a card. @param {string} step */
export const stepOf = (step) => (/^[2-9TJQKA][cdhs]$/.test(step) ? card(step) : capital(step));

export class Walk {
  #way = el("section", { class: "panel stack way" });
  #ranges = el("div", { class: "columns" });
  node = el("div", { class: "stack" }, this.#way, this.#ranges);
  #colour = "action";
  /** The cell chosen in each player's grid. */
  #cells;
  #player = 0;
  #asked = 0;

  /** @param {Solution} solution @param {(asked: object) => Promise<void>} further */
  constructor(solution, further) {
    this.solution = solution;
    this.further = further;
    this.#cells = solution.players.map(({ hole }) => (hole ? classOf(hole) : -1));
  }

  /** @param {string} line */
  async go(line) {
    const turn = ++this.#asked;
    this.node.classList.add("stale");
    try {
      /** @type {Nodes} */
      const nodes = await api(`/v1/solutions/${this.solution.id}/node?line=${encodeURIComponent(line)}`);
      if (turn !== this.#asked) return;
      this.#player = nodes.equilibrium.player ?? this.#player;
      this.#showWay(nodes);
      this.#showRanges(nodes);
    } finally {
      if (turn === this.#asked) this.node.classList.remove("stale");
    }
  }

  /** @param {Nodes} nodes */
  #showWay(nodes) {
    const { id, players, played } = this.solution;
    const { line, board, pot, player, actions, stage } = nodes.equilibrium;
    const crumbs = ["Start", ...line].map((step, at) => el("a", { href: linkTo(id, line.slice(0, at)), "aria-current": at === line.length && "step" }, stepOf(step)));
    const next = line.every((step, at) => step === played[at]) ? played[line.length] : undefined;
    const colours = coloursOf(actions);
    const choices = actions.map(({ step, label }, at) => {
      const often = [nodes.equilibrium, nodes.exploit].flatMap((node) => (node ? [share(node.players[player ?? 0].strategy[at])] : []));
      const about = often.join(" → ") + (step === next ? " · played" : "");
      return el("a", { class: "button move", href: linkTo(id, [...line, step]), style: { "--swatch": colours[at] } }, el("b", {}, capital(label)), el("small", {}, about));
    });
    const deck = [..."shdc"].flatMap((suit) =>
      [..."AKQJT98765432"].map((rank) => {
        const name = rank + suit;
        return nodes.equilibrium.cards.includes(name) ? el("a", { href: linkTo(id, [...line, name]), class: name === next && "played" }, card(name)) : el("span");
      }),
    );
    const ending = { deal: `Choose the ${board.length === 6 ? "turn" : "river"}`, fold: "The hand ends in a fold", showdown: "Showdown" }[stage];
    const names = Object.fromEntries(players.map(({ name }, at) => [at, name]));
    const again = () => this.#showRanges(nodes);
    fill(
      this.#way,
      el("nav", { class: "crumbs", "aria-label": "The line" }, crumbs),
      el("header", {}, el("h2", {}, ending ?? [el("bdi", {}, players[player ?? 0].name), " to act"]), el("span", { class: "row" }, cards(board), `Pot ${count(pot)}`)),
      choices.length > 0 && el("div", { class: "moves" }, choices),
      stage === "deal" && el("div", { class: "deck" }, deck),
      el(
        "div",
        { class: "row" },
        segments(names, String(this.#player), (chosen) => ((this.#player = Number(chosen)), again())),
        segments({ action: "By action", value: "By value", equity: "By equity" }, this.#colour, (chosen) => ((this.#colour = chosen), again())),
        actions.length > 1 && el("button", { class: "quiet", onclick: () => this.#lock(nodes) }, "Lock this node"),
      ),
    );
  }

  /** @param {Nodes} nodes */
  #showRanges(nodes) {
    const { exploit, players } = this.solution;
    const focused = [...this.#ranges.querySelectorAll(".range-grid")].findIndex((grid) => grid === document.activeElement);
    /** @param {number} cell */
    const pick = (cell) => ((this.#cells[this.#player] = cell), this.#showRanges(nodes));
    const looking = { player: this.#player, colour: this.#colour, cell: this.#cells[this.#player], pick };
    const isLocked = exploit?.locked === players[this.#player].side;
    const title = !isLocked ? "Exploit" : exploit.whole_seat ? `As ${titled(exploit.lock)} plays` : "As locked";
    fill(this.#ranges, rangePanel("Equilibrium", nodes.equilibrium, this.solution, looking), nodes.exploit && rangePanel(title, nodes.exploit, this.solution, looking));
    /** @type {HTMLElement | undefined} */ (this.#ranges.querySelectorAll(".range-grid")[focused])?.focus({ preventScroll: true });
  }

  /** @param {Nodes} nodes */
  #lock({ equilibrium: { actions, line, player, players } }) {
    const inputs = actions.map((_, at) => el("input", { placeholder: `now ${share(players[player ?? 0].strategy[at])}`, autocapitalize: "off" }));
    const solve = action(
      "Lock and solve",
      async () => {
        const clauses = inputs.map(({ value }, at) => value.trim() && `${actions[at].step}: ${value.trim().replace(/^[\d.]+$/, "$&%")}`).filter(Boolean);
        if (!clauses.length) throw new Error("Give at least one action a share or a range.");
        await this.further({ lock_nodes: [`${line.join(", ")} = ${clauses.join("; ")}`] });
        dialog.close();
      },
      "primary",
    );
    const buttons = el("div", { class: "dialog-actions" }, el("button", { onclick: () => dialog.close() }, "Cancel"), solve);
    const help = note("Give an action a share of the hands, such as 60%, or a range, such as KK+,AK. The other hands keep to the actions that you leave empty.");
    const dialog = openDialog("", el("div", { class: "stack" }, el("h2", {}, "Lock this node"), help, actions.map(({ label }, at) => field(capital(label), inputs[at])), buttons));
  }
}
