/** A control for each of a persona's parameters, under four tabs. */

import { note, segments, select } from "../bench/controls.js";
import { numberBox, stepped } from "../bench/parameters.js";
import { sentence, settingText } from "../bench/words.js";
import { el, setStyle } from "../shared/dom.js";

/** @typedef {import("../bench/parameters.js").Parameter} Parameter */
/** @typedef {import("../bench/parameters.js").Group} Group */
/** @typedef {import("../bench/words.js").Setting} Setting */
/** @typedef {(name: string, value: Setting | undefined) => void} Changed Undefined goes back to the start. */

const TABS = { taste: "Taste", style: "Style", postflop: "Postflop", skill: "Skill" };
const NOTCHES = 1000;

/** @param {Group} group */
function tabOf({ title }) {
  if (title.startsWith("Taste")) return "taste";
  if (/^(Style|Preflop)/.test(title)) return "style";
  return title.startsWith("Postflop") ? "postflop" : "skill";
}

/** A parameter that usually sits near its low end gets most of the track there. @param {Parameter} parameter */
function bendOf({ low, high, default: usual, whole }) {
  const place = (Number(usual) - low) / (high - low);
  return whole || low < 0 || place > 0.22 ? 1 : high >= 100 ? 3 : 2;
}

/** @param {Parameter} parameter @param {(value: Setting) => void} changed */
function slider(parameter, changed) {
  const { low, high, whole } = parameter;
  const bend = bendOf(parameter);
  const named = { "aria-label": sentence(parameter.name) };
  const track = el("input", { type: "range", min: 0, max: whole ? high - low : NOTCHES, ...named });
  const number = numberBox(parameter, named);
  let shown = Number(parameter.value);
  /** @param {number} value */
  const placeOf = (value) => ((value - low) / (high - low)) ** (1 / bend);
  track.addEventListener("input", () => {
    const value = low + (high - low) * (track.valueAsNumber / Number(track.max)) ** bend;
    changed(whole ? Math.round(value) : Number(value.toFixed(high - low >= 10 ? 1 : high - low > 1 ? 2 : 3)));
  });
  // Near the low end of a bent track, a notch is finer than the digits that are kept.
  track.addEventListener("keydown", (event) => {
    const way = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
    if (!way || event.altKey || event.metaKey) return;
    event.preventDefault();
    changed(stepped(parameter, shown, way));
  });
  number.addEventListener("change", () => {
    const typed = Number.isNaN(number.valueAsNumber) ? Number(parameter.value) : number.valueAsNumber;
    const value = Math.min(high, Math.max(low, whole ? Math.round(typed) : typed));
    number.value = settingText(value);
    changed(value);
  });
  /** @param {Setting} value */
  const show = (value) => {
    shown = Number(value);
    const [place, zero] = [placeOf(shown), low < 0 ? placeOf(0) : 0];
    if (document.activeElement !== number) number.value = settingText(value);
    track.valueAsNumber = Math.round(place * Number(track.max));
    track.setAttribute("aria-valuetext", settingText(value));
    setStyle(track, { "--from": Math.min(place, zero), "--to": Math.max(place, zero) });
  };
  return { beside: number, below: track, show };
}

/** @param {Parameter} parameter @param {(value: Setting) => void} changed */
function chooser({ name, choices }, changed) {
  if (typeof choices[0] === "boolean") {
    const box = el("input", { type: "checkbox", "aria-label": sentence(name), onchange: () => changed(box.checked) });
    return { beside: box, below: null, show: (/** @type {Setting} */ value) => (box.checked = Boolean(value)) };
  }
  const menu = select(Object.fromEntries(choices.map((choice) => [choice, sentence(String(choice))])), "", changed);
  menu.ariaLabel = sentence(name);
  return { beside: menu, below: null, show: (/** @type {Setting} */ value) => (menu.value = String(value)) };
}

export class Sliders {
  /** @param {Group[]} groups @param {string} tab @param {Changed} changed @param {(tab: string) => void} tabbed */
  constructor(groups, tab, changed, tabbed) {
    /** @type {Map<string, (value: Setting, moved: boolean) => void>} */
    this.shows = new Map();
    const pages = Object.keys(TABS).map((key) => {
      const sections = groups.filter((group) => tabOf(group) === key).map((group) => this.#section(group, changed));
      return el("div", { "data-tab": key, hidden: key !== tab }, sections);
    });
    const list = el("div", { class: "slider-list" }, pages);
    const tabs = segments(TABS, tab, (key) => {
      for (const page of pages) page.hidden = page.dataset.tab !== key;
      list.scrollTop = 0;
      tabbed(key);
    });
    this.node = el("section", { class: "panel sliders" }, tabs, list);
  }

  /** @param {Record<string, Setting>} values @param {Record<string, Setting>} changes */
  show(values, changes) {
    for (const [name, show] of this.shows) show(changes[name] ?? values[name], name in changes);
  }

  /** @param {Group} group @param {Changed} changed */
  #section({ name, title, parameters }, changed) {
    const [heading, detail] = [name.replace(/\B[A-Z]/g, " $&"), title.replace(/^[^:]*: /, "")];
    const rows = parameters.map((parameter) => {
      const { name, help, choices } = parameter;
      const control = (choices.length ? chooser : slider)(parameter, (value) => changed(name, value));
      const undo = el("button", { class: "link small", hidden: true, onclick: () => changed(name, undefined) }, "undo");
      const head = el("div", {}, el("b", {}, sentence(name)), undo, control.beside);
      const row = el("div", { class: "slider", "data-parameter": name }, head, control.below, note(help));
      this.shows.set(name, (value, moved) => {
        control.show(value);
        undo.hidden = !moved;
        row.classList.toggle("moved", moved);
      });
      return row;
    });
    return el("section", {}, el("h3", {}, heading), note(sentence(detail)), rows);
  }
}
