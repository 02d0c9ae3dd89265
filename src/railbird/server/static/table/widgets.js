/** Small parts that the lobby and the room share. */

/** @import { Child } from "../shared/dom.js" */
import { openDialog } from "../bench/controls.js";
import { el, fill, setStyle, svg } from "../shared/dom.js";
import { capital } from "../shared/words.js";

const ICONS = {
  back: "m15 5-7 7 7 7",
  next: "m9 5 7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0c0 3.5-3 4.5-3 6.5z",
  invite: "M3 20c0-7 13-7 13 0M9.5 4a3.5 3.5 0 1 0 .01 0M19 8v6M16 11h6",
  list: "M4 6h16M4 12h16M4 18h10",
  more: "M5 11.5v1M12 11.5v1M19 11.5v1",
  pause: "M9 5v14M15 5v14",
  play: "M8 5v14l11-7z",
  replay: "M4 5v5h5M4.5 10a8 8 0 1 1 .5 6",
  review: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 20 20",
  stats: "M6 20v-7M12 20V5M18 20V9",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: `icon ${name}`, viewBox: "0 0 24 24" }, svg("path", { d: ICONS[name] }));
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} onclick */
export function tool(name, label, onclick) {
  const props = { class: "tool", type: "button", "aria-label": label, title: label, onclick };
  return el("button", props, icon(name), el("span", {}, label));
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Refill a node only if what it shows has changed, so that animations are left alone.
 * Anything that can be pressed or focused must outlive that: build it once, or use `list`.
 * @param {Element} node @param {unknown} shown @param {() => Child | Child[]} build
 * @returns {boolean} Whether it changed.
 */
export function patch(node, shown, build) {
  const key = JSON.stringify(shown ?? null);
  if (drawn.get(node) === key) return false;
  drawn.set(node, key);
  fill(node, build());
  return true;
}

/** @type {WeakMap<Element, Map<string, Element>>} */
const listed = new WeakMap();

/**
 * Give a node a child for each item. An item that was there before keeps its child, which is not
 * moved either, so a press or the focus on it survives. Such items must keep their order.
 * @template Item
 * @param {Element} node @param {Item[]} items Told apart by their JSON. @param {(item: Item) => Element} build
 * @returns {HTMLElement[]} The children.
 */
export function list(node, items, build) {
  const before = listed.get(node) ?? new Map();
  const now = new Map();
  for (const item of items) {
    const key = JSON.stringify(item);
    now.set(key, before.get(key) ?? build(item));
  }
  listed.set(node, now);
  for (const [key, child] of before) if (!now.has(key)) child.remove();
  const children = [...now.values()];
  children.forEach((child, at) => child.parentNode || node.insertBefore(child, node.children[at] ?? null));
  return children;
}

/** Press one of some `segments`, without telling their listener. @param {Element} group @param {string} choice */
export function choose(group, choice) {
  for (const button of group.querySelectorAll("button")) button.ariaPressed = String(button.value === choice);
}

/**
 * A row of buttons of which one is pressed.
 * @param {string} label @param {Record<string, string>} choices @param {string} chosen
 * @param {(choice: any) => void} onchoose
 */
export function segments(label, choices, chosen, onchoose) {
  const buttons = Object.entries(choices).map(([value, text]) => {
    const onclick = () => {
      choose(group, value);
      onchoose(value);
    };
    return el("button", { type: "button", value, "aria-pressed": String(value === chosen), onclick }, text);
  });
  const group = el("div", { class: "segments", role: "group", "aria-label": label }, buttons);
  return group;
}

/** Open a dialog that a press beside it closes. @param {string} kind @param {(Child | Child[])[]} content */
export function modal(kind, ...content) {
  const dialog = openDialog(kind, ...content);
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  return dialog;
}

/** A dialog with a title. @param {string} kind @param {Child | Child[]} title @param {(Child | Child[])[]} content */
export function sheet(kind, title, ...content) {
  const head = el("header", {}, el("h2", {}, title), tool("close", "Close", () => dialog.close()));
  const body = el("div", { class: "stack", tabindex: -1, autofocus: true }, head, ...content);
  const dialog = modal(`sheet ${kind}`, body);
  return dialog;
}

/** Move a slider, and colour its track up to there. @param {HTMLInputElement} slider @param {number} value */
export function slide(slider, value) {
  slider.value = String(value);
  setStyle(slider, { "--filled": slider.valueAsNumber / Number(slider.max) });
}

/** A whole page that says why there is nothing to show. @param {string} title @param {unknown} cause */
export function notice(title, cause) {
  return el(
    "div",
    { class: "notice stack" },
    el("h1", {}, title),
    el("p", { class: "muted" }, capital(cause instanceof Error ? cause.message : String(cause))),
    el("a", { class: "button primary", href: "./" }, "Go to the lobby"),
  );
}
