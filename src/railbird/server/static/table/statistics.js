/** What the table has seen of a player: four numbers on the plate, and all of them on request. */

/** @import { Sitter } from "./protocol" */
import { avatar } from "../shared/avatar.js";
import { el, percent } from "../shared/dom.js";
import { capital, count, plural, STATISTICS } from "../shared/words.js";
import { sheet } from "./widgets.js";
import { nameOf } from "./words.js";

const ON_THE_PLATE = ["vpip", "pfr", "three_bet", "af"];
export const OVERLAY_KEY = ON_THE_PLATE.map((key) => STATISTICS[key][0]).join(" · ");
const FEW_CHANCES = 15;

/** @param {string} key @param {number[]} counts */
function rate(key, [hits, chances]) {
  if (!chances) return "–";
  return key === "af" ? (hits / chances).toFixed(1) : percent(hits / chances);
}

/** @param {Sitter["stats"]} stats */
export function overlay(stats) {
  const numbers = ON_THE_PLATE.map((key) =>
    el("span", { class: `${key} ${stats[key][1] < FEW_CHANCES ? "thin" : ""}` }, rate(key, stats[key]).replace("%", "")),
  );
  return el("span", { class: "overlay" }, numbers);
}

/** @param {Sitter} sitter @param {string | undefined} description @param {(() => void) | null} onremove */
export function showPlayer(sitter, description, onremove) {
  const rows = Object.entries(STATISTICS).map(([key, [label, meaning]]) => {
    const [hits, chances] = sitter.stats[key];
    const share = key === "af" ? hits / (hits + chances || 1) : hits / (chances || 1);
    return el(
      "div",
      { class: "statistic", style: { "--share": share } },
      el("span", {}, el("b", { class: key }, label), el("small", {}, meaning)),
      el("span", {}, el("b", {}, rate(key, [hits, chances])), el("small", {}, `${count(hits)} ${key === "af" ? "to" : "of"} ${count(chances)}`)),
    );
  });
  const badges = [`${plural(sitter.hands, "hand")} seen`, sitter.style !== "unknown" && sitter.style, sitter.mood];
  const remove = () => {
    onremove?.();
    dialog.close();
  };
  const dialog = sheet(
    "player",
    [avatar(sitter.name, sitter), nameOf(sitter)],
    description && el("p", { class: "muted" }, description),
    el("div", { class: "row" }, badges.map((text) => text && el("span", { class: "badge" }, capital(text)))),
    el("div", {}, rows),
    onremove && el("button", { class: "danger", onclick: remove }, "Remove from the table"),
  );
}
