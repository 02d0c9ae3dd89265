/** Setting up a sweep. */

import { field, note, panel, segments, select } from "../bench/controls.js";
import { parametersOf } from "../bench/parameters.js";
import { sentence } from "../bench/words.js";
import { count, GAMES, plural } from "../shared/words.js";
import { api } from "../shared/api.js";
import { el, fill, toast } from "../shared/dom.js";
import { Axes } from "./axes.js";

/** @typedef {{name: string, kind: string, description: string, games: string[]}} Bot */
/** @typedef {{name: string, description: string, opponents: string[]}} Field */
/** @typedef {{bot: string, parameters: import("./axes.js").Axis[], fields: string[], vs: string[], game: string, search: string, sng?: string | null, seats?: number | null, stack?: number | null, trials?: number | null, hands?: number | null, tournaments?: number | null, seed?: number}} Spec */

/** A bot that searches would take hours to sweep. @type {Spec} */
const USUAL = { bot: "g5", parameters: [], fields: ["mixed"], vs: [], game: "holdem", search: "tpe" };
const SEARCHES = { tpe: "TPE", cmaes: "CMA-ES", random: "Random", grid: "Grid" };
/** Trials, then the hands or the tournaments of each. @type {Record<string, number[]>} */
const EFFORTS = { quick: [16, 3000, 100], usual: [40, 6000, 200], thorough: [100, 20000, 600] };

/** @param {number | null | undefined} value @param {number} min @param {number | null} max @param {object} [props] */
function number(value, min, max, props) {
  return el("input", { type: "number", min, max, value: value ?? "", ...props });
}

/** @param {Bot[]} bots @param {string} value @param {(name: string) => void} changed @param {string} [none] */
function botMenu(bots, value, changed, none) {
  const groups = Object.entries({ saved: "Saved here", preset: "Presets", style: "Styles", cast: "The cast" }).map(([kind, label]) => {
    const options = bots.filter((bot) => bot.kind === kind).map(({ name }) => el("option", { value: name }, name));
    return options.length > 0 && el("optgroup", { label }, options);
  });
  const menu = el("select", { value, onchange: () => changed(menu.value) }, none && el("option", { value: "" }, none), groups);
  return menu;
}

/** A sweep takes the machine for minutes, so only its button starts one. @param {KeyboardEvent} event */
function ignoreEnter(event) {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
}

/** @param {Spec | null} like A sweep to copy the settings of. @param {(id: string) => void} started */
export async function sweepForm(like, started) {
  /** @type {[{bots: Bot[]}, {fields: Field[]}, {structures: {name: string}[]}]} */
  const [{ bots }, { fields }, { structures }] = await Promise.all([api("/v1/bots"), api("/v1/sweeps/fields"), api("/v1/structures")]);
  const spec = like ?? USUAL;
  const cost = note();
  const submit = el("button", { class: "primary" }, "Start the sweep");
  const problem = el("p", { class: "problem", role: "alert" });
  const axes = new Axes(spec.bot, spec.parameters, () => update());

  const about = note();
  const bot = botMenu(bots, bots.some(({ name }) => name === spec.bot) ? spec.bot : USUAL.bot, () => offer().catch(toast));
  const game = select(GAMES, spec.game, () => offer().catch(toast));
  const formats = { "": "Cash game", ...Object.fromEntries(structures.map(({ name }) => [name, `Sit-and-go: ${name.replace("sng_", "").replaceAll("_", " ")}`])) };
  const format = select(formats, spec.sng ?? "", () => setEffort("usual"));
  const seats = number(spec.seats, 2, 10, { placeholder: "usual" });
  const stack = number(spec.stack, 1, null, { placeholder: "100", step: "any" });

  let chosen = new Set(spec.fields);
  const picks = fields.map(({ name, description, opponents }) => {
    const words = el("span", {}, el("b", {}, sentence(name)), el("span", { class: "note" }, description));
    return el("button", { type: "button", class: "pick", value: name, title: opponents.join(", "), onclick: () => toggle(name) }, words);
  });
  const rival = botMenu(bots, spec.vs[0] ?? "", () => update(), "Nobody");

  const search = select(SEARCHES, spec.search, () => update());
  const trials = number(spec.trials ?? EFFORTS.usual[0], 1, 5000, { required: true });
  const length = number(spec.tournaments ?? spec.hands ?? EFFORTS.usual[1], 1, 10_000_000, { required: true });
  const lengthField = field("", length);
  const seed = number(spec.seed ?? 0, 0, null, { required: true });
  const efforts = segments({ quick: "Quick", usual: "Usual", thorough: "Thorough" }, like ? "" : "usual", setEffort);
  for (const input of [trials, length]) input.addEventListener("input", () => (efforts.press(""), update()));

  async function offer() {
    const wanted = bot.value;
    submit.disabled = true;
    const { description, groups } = await parametersOf(wanted);
    if (wanted !== bot.value) return;
    fill(about, description);
    axes.offer(wanted, groups, game.value);
  }

  /** The opponents are one bot, or else the chosen fields that play this game. */
  const playedFields = () => (rival.value ? [] : [...chosen].filter((name) => !picks.find((pick) => pick.value === name)?.disabled));

  /** @param {string} name A field's. */
  function toggle(name) {
    chosen = new Set(playedFields());
    rival.value = "";
    if (!chosen.delete(name)) chosen.add(name);
    update();
  }

  /** @param {string} effort */
  function setEffort(effort) {
    efforts.press(effort);
    [trials.valueAsNumber, length.valueAsNumber] = [EFFORTS[effort][0], EFFORTS[effort][format.value ? 2 : 1]];
    update();
  }

  function update() {
    const plays = format.value ? "tournaments" : "hands";
    const able = new Set(bots.filter(({ games }) => games.includes(game.value)).map(({ name }) => name));
    fields.forEach(({ opponents }, at) => (picks[at].disabled = !opponents.every((opponent) => able.has(opponent.split("@")[0]))));
    const tables = rival.value ? 1 : playedFields().length;
    const unable = [bot.value, rival.value].find((name) => name && !able.has(name));
    fill(problem, unable && `${unable} does not play ${Reflect.get(GAMES, game.value)}.`);
    for (const pick of picks) pick.setAttribute("aria-pressed", String(playedFields().includes(pick.value)));
    fill(lengthField.children[0], `${sentence(plays)} a trial`);
    stack.disabled = Boolean(format.value);
    trials.disabled = search.value === "grid";
    submit.disabled = !tables || !axes.chosen.length || Boolean(unable) || axes.bot !== bot.value;
    const searching = trials.disabled ? "Five values of each range, in every combination" : `Up to ${count(trials.valueAsNumber * length.valueAsNumber * tables || 0)} ${plays}`;
    const ready = `${plural(axes.chosen.length, "parameter")}. ${searching}, then a playoff and a confirmation on fresh deals.`;
    fill(cost, !axes.chosen.length ? "Tick at least one parameter." : tables ? ready : "Choose some opponents.");
  }

  /** @param {Event} event */
  async function start(event) {
    event.preventDefault();
    const table = { game: game.value, seats: seats.valueAsNumber || null, fields: playedFields(), vs: rival.value ? [rival.value] : [] };
    const play = format.value ? { sng: format.value, tournaments: length.valueAsNumber } : { hands: length.valueAsNumber, stack: stack.valueAsNumber || null };
    const effort = { search: search.value, trials: trials.disabled ? null : trials.valueAsNumber, seed: seed.valueAsNumber };
    submit.disabled = true;
    try {
      started((await api("/v1/sweeps", { body: { bot: bot.value, parameters: axes.chosen, ...table, ...play, ...effort } })).id);
    } catch (error) {
      fill(problem, /** @type {Error} */ (error).message);
      submit.disabled = false;
    }
  }

  await offer();
  const table = el("div", { class: "fields setting" }, field("Bot", bot), field("Game", game), field("Format", format), field("Seats", seats), field("Stack, bb", stack));
  const effort = el("div", { class: "fields" }, field("Search", search), field("Trials", trials), lengthField, field("Seed", seed));
  return el(
    "form",
    { class: "stack sweep-form", onsubmit: start, onkeydown: ignoreEnter },
    el("header", { class: "masthead" }, el("div", {}, el("h1", {}, "New sweep"), el("p", { class: "muted" }, "Search for better values, and confirm the winner on deals that chose nothing."))),
    panel("The bot to tune", null, table, about),
    panel("Parameters", null, axes.node),
    panel("Opponents", note("Several fields count equally."), el("div", { class: "picks" }, picks, field("Or one bot, in every other seat", rival))),
    panel("Effort", efforts, effort),
    el("footer", { class: "launch" }, problem, cost, submit),
  );
}
