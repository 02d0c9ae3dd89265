/** How the solver's numbers and actions are written and coloured. */

/** @import { Bot, Choice, Game } from "./answers" */
import { el, percent } from "../shared/dom.js";
import { titled } from "../shared/words.js";

const BETS = ["#c98a2e", "#cf6432", "#b93a3a", "#8f2547", "#6f1d45"];

/** With enough digits to tell a thousandth of the pot. @param {number | null} value @param {Game} game */
export function amount(value, { stake }) {
  if (value === null) return "–";
  const digits = Math.min(12, Math.max(0, 3 - Math.floor(Math.log10(stake))));
  const text = Math.abs(value).toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits });
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** @param {number | null} part */
export const share = (part) => (part === null ? "–" : percent(part));

/** @param {number} bytes */
export const memory = (bytes) => (bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.ceil(bytes / 1e6)} MB`);

/** Cool for passive actions, and hotter with each larger bet. @param {Choice[]} actions */
export function coloursOf(actions) {
  const bets = actions.filter(({ action }) => action.startsWith("cbr"));
  return actions.map((choice) => {
    if (choice.action === "f") return "#3f6f96";
    if (choice.action === "cc") return "var(--call)";
    if (choice.label.startsWith("all-in")) return "var(--all-in)";
    return BETS[Math.min(bets.indexOf(choice) + Number(bets.length < 3), BETS.length - 1)];
  });
}

/** A stripe for each action, as wide as its chance. @param {(number | null)[]} chances @param {string[]} colours */
export function stripes(chances, colours) {
  let done = 0;
  const stops = chances.map((chance, at) => `${colours[at]} ${100 * done}% ${100 * (done += chance ?? 0)}%`);
  return `linear-gradient(90deg, ${stops.join(", ")})`;
}

/** The bots that can take a seat, saved ones first. @param {Bot[]} bots @param {string} game @param {string} chosen @param {string} none */
export function botOptions(bots, game, chosen, none) {
  const groups = { saved: "Saved bots and clones", cast: "The cast", style: "Styles", preset: "Presets" };
  const playing = bots.filter(({ games }) => games.includes(game));
  /** @param {string} name */
  const option = (name) => el("option", { value: name, selected: name === chosen }, titled(name));
  const listed = Object.entries(groups).map(([kind, label]) => {
    const options = playing.filter((bot) => bot.kind === kind).map(({ name }) => option(name));
    return options.length > 0 && el("optgroup", { label }, options);
  });
  const unlisted = chosen && !playing.some(({ name }) => name === chosen) && option(chosen);
  return [el("option", { value: "" }, none), unlisted, ...listed];
}

/** @param {number} value */
export function trustDial(value) {
  const shown = el("b", {}, percent(value));
  const input = el("input", { type: "range", min: 0, max: 1, step: 0.05, value, name: "trust", oninput: () => (shown.textContent = percent(input.valueAsNumber)) });
  return { input, node: el("label", { class: "field" }, el("span", {}, "Trust in the lock: ", shown), input) };
}
