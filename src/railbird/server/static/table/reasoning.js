/** A bot's thinking: its mix of actions, their reasons, and the range that it gives an opponent. */

/** @import { Hand, Move, Read, Reasoning } from "./protocol" */
import { el, percent } from "../shared/dom.js";
import { RangeGrid, classOf } from "../shared/grid.js";
import { capital, motive } from "../shared/words.js";
import { chips } from "./words.js";

/** The facts that a player can use without knowing the bot. The first few that it has are shown. */
const PLAIN_FACTS = { equity: "equity", hs: "ahead now", pot_odds: "pot odds", fold_equity: "they fold", ppot: "improves" };
const FIGURES = 3;

/** @param {Move} move @param {Hand} hand As it stands before the move. */
export function moveName({ action, to }, hand) {
  if (to === null) return capital(action);
  const opens = hand.players.every((player) => !player.bet);
  return `${opens ? "Bet" : "Raise to"} ${chips(to, hand.setup.big_blind)}`;
}

/** A reason without the closing sentences, such as the options' values, that were said already. @param {string} reason @param {string} said */
function ownPart(reason, said) {
  const [own, others] = [reason.split(". "), said.split(". ")];
  while (own.length > 1 && own.at(-1) === others.pop()) own.pop();
  return own.join(". ");
}

/** @param {Reasoning} reasoning @param {Hand} hand As it stands before the move. */
export function reasons({ reason, mix, facts }, hand) {
  const likely = mix.filter((move) => move.chance >= 0.005);
  const numbers = Object.entries(facts).map(([name, value]) => el("span", {}, `${name} `, el("b", {}, value)));
  const figures = Object.entries(PLAIN_FACTS)
    .filter(([key]) => Number(facts[key]) > 0)
    .map(([key, label]) => el("span", {}, el("b", {}, percent(Number(facts[key]))), label));
  const others = likely.filter((move, place) => move.reason !== reason && likely.findIndex((other) => other.reason === move.reason) === place);
  return [
    el("p", { class: "reason" }, `${capital(reason)}.`),
    el("div", { class: "figures" }, figures.slice(0, FIGURES)),
    el("div", { class: "mix" }, likely.map((move) => el("i", { class: move.action, style: { flex: move.chance } }))),
    el(
      "div",
      { class: "mix-key" },
      likely.map((move) => el("span", { title: motive(move.reason) }, el("i", { class: move.action }), `${moveName(move, hand)} `, el("b", {}, percent(move.chance)))),
    ),
    ...others.map((move) => el("p", { class: "other muted small" }, `Or: ${motive(ownPart(move.reason, reason))}.`)),
    el("details", {}, el("summary", {}, "The numbers"), el("div", { class: "facts" }, numbers)),
  ];
}

/** @param {Read} read @param {string} reader @param {string} target @param {string | null} hole The target's, if known. */
export function range(read, reader, target, hole) {
  const title = read.own ? `What it thought ${target} held` : `What ${target} could have held`;
  const source = !read.own
    ? `${reader} does not read hands. A bot that does would put ${target} on`
    : read.model === "fixed"
      ? `${reader} gives everyone the same range:`
      : `From the play so far, ${reader} put ${target} on`;
  const width = read.grid ? `about ${percent(read.width)} of hands.` : `the best ${percent(read.width)} of hands.`;
  const mark = hole && read.grid ? classOf(hole) : undefined;
  return el(
    "section",
    { class: "read stack" },
    el("h3", {}, title),
    read.grid
      ? new RangeGrid(title).show(read.grid, { mark }).node
      : el("div", { class: "mix" }, el("i", { class: "raise", style: { width: percent(read.width) } })),
    el("p", { class: "muted small" }, `${source} ${width}`, mark !== undefined && " The real hand is ringed."),
  );
}
