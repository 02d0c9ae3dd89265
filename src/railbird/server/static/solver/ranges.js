/** One player's range at a node: the grid, the holdings of one cell, and the kinds of hand. */

/** @import { Held, Numbers, Solution, TreeNode } from "./answers" */
import { action, note } from "../bench/controls.js";
import { cards } from "../shared/cards.js";
import { el, percent, setStyle, toast } from "../shared/dom.js";
import { CLASS_NAMES, RangeGrid } from "../shared/grid.js";
import { capital } from "../shared/words.js";
import { amount, coloursOf, share, stripes } from "./words.js";

const LEAST_FILL = 0.08;
/** @type {Record<string, number>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -13, ArrowDown: 13 };

/** @typedef {{player: number, colour: string, cell: number, pick(cell: number): void}} Looking */

/** @param {string} title @param {TreeNode} node @param {Solution} solution @param {Looking} looking */
export function rangePanel(title, node, solution, looking) {
  const held = node.players[looking.player];
  const actions = node.player === looking.player ? node.actions : [];
  const colours = coloursOf(actions);
  /** @param {Numbers} numbers */
  const mix = ({ strategy }) => {
    const words = actions.map(({ label }, at) => `${label} ${share(strategy[at])}`).join(", ");
    return el("span", { class: "mix", role: "img", title: words, "aria-label": words, style: { background: stripes(strategy, colours) } });
  };
  const about = `Equity ${share(held.equity)} · EV ${amount(held.ev, solution)} · ${held.combos.toFixed(held.combos < 10 ? 1 : 0)} combos`;
  const header = el("header", {}, el("h2", {}, title), el("span", { class: "note" }, about));
  if (!held.kinds.length) return el("section", { class: "panel stack solved" }, header, note("This player never comes here."));

  const legend = actions.map(({ label }, at) => el("span", { style: { "--swatch": colours[at] } }, `${capital(label)} `, el("b", {}, share(held.strategy[at]))));
  const kinds = held.kinds.map((kind) => row([capital(kind.kind), share(kind.share), share(kind.equity), amount(kind.ev, solution), actions.length > 0 && mix(kind)]));
  const copy = action("Copy the range", () => navigator.clipboard.writeText(held.range).then(() => toast("Copied, as other solvers read it.")), "quiet");
  return el(
    "section",
    { class: "panel stack solved" },
    header,
    !held.reached ? note("The other player never comes here, so nothing has a value.") : node.rare && note(`Only ${percent(node.chance, 2)} of hands come this way, so play here is rough.`),
    actions.length > 0 && el("div", { class: "legend" }, legend),
    grid(title, held, solution, looking, colours),
    holdings(held, node, solution, looking, colours),
    table(["Hand", "Of range", "Equity", "EV", actions.length > 0 && "Plays"], kinds, "kinds"),
    copy,
  );
}

/** @param {string} title @param {Held} held @param {Solution} solution @param {Looking} looking @param {string[]} colours */
function grid(title, held, solution, { colour, cell, pick }, colours) {
  const drawn = new RangeGrid(`${title}: the range. The arrow keys choose a hand.`).show(CLASS_NAMES.map(() => 0), { mark: cell });
  const values = Object.values(held.classes).flatMap(({ ev }) => ev ?? []);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  drawn.cells.forEach((span, at) => {
    const group = held.classes[CLASS_NAMES[at]];
    span.addEventListener("click", () => pick(at));
    span.classList.toggle("absent", !group);
    span.title = group ? `${CLASS_NAMES[at]}: equity ${share(group.equity)}, EV ${amount(group.ev, solution)}` : "";
    if (!group) return;
    const byValue = colour === "value";
    // The nuts are worth many times the rest, which a straight scale would leave all one colour.
    const heat = byValue ? group.ev === null ? null : Math.sqrt((group.ev - least) / (most - least || 1)) : group.equity;
    const plain = colour === "action" || heat === null ? "#7a6433" : `hsl(${5 + 135 * heat} 48% 36%)`;
    const byAction = colour === "action" && colours.length > 0;
    setStyle(span, { "--paint": byAction ? stripes(group.strategy, colours) : stripes([1], [plain]), "--fill": colour === "action" ? Math.max(group.fill, LEAST_FILL) : 1 });
    if (colour !== "action" && heat !== null) span.append(el("small", {}, byValue ? brief(group.ev ?? 0, solution) : share(heat)));
  });
  drawn.node.tabIndex = 0;
  drawn.node.classList.toggle("short-deck", solution.game === "shortdeck");
  drawn.node.addEventListener("keydown", (event) => {
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    pick(Math.min(168, Math.max(0, cell + MOVES[event.key])));
  });
  return drawn.node;
}

/** At most four characters. @param {number} value @param {Solution} solution */
function brief(value, solution) {
  if (solution.unit === "prizes") return value.toPrecision(3);
  return value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: Math.abs(value) < 1000 && Math.abs(value) >= 100 ? 3 : 2 });
}

/** @param {Held} held @param {TreeNode} node @param {Solution} solution @param {Looking} looking @param {string[]} colours */
function holdings(held, node, solution, { cell, player }, colours) {
  const found = Object.entries(held.holdings).filter(([, holding]) => holding.class === CLASS_NAMES[cell]);
  if (!found.length) return note(cell < 0 ? "Choose a hand in the grid to see what each action is worth." : `${CLASS_NAMES[cell]} is not in this range.`);
  const own = solution.players[player].hole;
  const rows = found.map(([hole, { strategy, values, reach, equity, ev }]) => {
    const cells = colours.length
      ? strategy.map((chance, at) => el("span", { class: "choice", style: { "--swatch": colours[at], "--share": chance ?? 0 } }, el("b", {}, share(chance)), el("small", {}, amount(values[at], solution))))
      : [share(equity), amount(ev, solution)];
    const line = row([cards(hole), share(reach), ...cells]);
    line.classList.toggle("own", own === hole || own === hole.slice(2) + hole.slice(0, 2));
    return line;
  });
  const headings = colours.length ? node.actions.map(({ label }) => capital(label.replace(/ \(.*/, ""))) : ["Equity", "EV"];
  return table([CLASS_NAMES[cell], "Reach", ...headings], rows, "holdings");
}

/** @param {import("../shared/dom.js").Child[]} cells */
function row(cells) {
  return el("tr", {}, cells.map((cell) => cell !== false && el("td", {}, cell)));
}

/** @param {(string | false)[]} headings @param {HTMLElement[]} rows @param {string} kind */
function table(headings, rows, kind) {
  const head = el("tr", {}, headings.map((heading) => heading && el("th", {}, heading)));
  return el("div", { class: "scroll" }, el("table", { class: kind }, el("thead", {}, head), el("tbody", {}, rows)));
}
