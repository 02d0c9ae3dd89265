/** Small parts that the pages beside the table all use. */

import { avatar } from "../shared/avatar.js";
import { el, fill, toast } from "../shared/dom.js";

/** @typedef {import("../shared/dom.js").Child} Child */
/** @typedef {Record<string, string>} Options Labels, by value. */

/** @param {string} title @param {Child | Child[]} aside @param {(Child | Child[])[]} children */
export function panel(title, aside, ...children) {
  return el("section", { class: "panel stack" }, el("header", {}, el("h2", {}, title), aside), ...children);
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return el("label", { class: "field" }, el("span", {}, label), control);
}

/** @param {(Child | Child[])[]} children */
export function note(...children) {
  return el("p", { class: "note" }, ...children);
}

/** @param {string} label @param {string | Node} value @param {string} [detail] @param {string} [title] */
export function tile(label, value, detail, title) {
  return el("div", { class: "tile", title }, el("span", {}, label), el("b", {}, value), detail && el("small", {}, detail));
}

/** Where a player goes from here. @param {string} href @param {string} title @param {string} text */
export function nextStep(href, title, text) {
  return el("a", { class: "button next-step", href }, el("span", {}, el("b", {}, `Next: ${title[0].toLowerCase()}${title.slice(1)}`), el("small", { class: "muted" }, text)));
}

/** @param {number} share In 0..1. @param {string} label */
export function meter(share, label) {
  const aria = { role: "progressbar", "aria-label": label, "aria-valuenow": Math.round(100 * share) };
  return el("div", { class: "meter", style: { "--share": share }, ...aria });
}

/** @param {string} name @param {number} size In pixels. @param {boolean} bot */
export function portrait(name, size, bot) {
  return el("span", { class: "portrait", style: { "--face": `${size}px` } }, avatar(name, { bot: bot ? name : null }));
}

/** @param {Options} options @param {string} value @param {(value: string) => void} [changed] */
export function select(options, value, changed) {
  const choices = Object.entries(options).map(([value, label]) => el("option", { value }, label));
  const node = el("select", { value }, choices);
  node.addEventListener("change", () => changed?.(node.value));
  return node;
}

/** A row of buttons, of which one is pressed. @param {Options} options @param {string} value @param {(value: string) => void} changed */
export function segments(options, value, changed) {
  const keys = Object.keys(options);
  const buttons = keys.map((key) => el("button", { type: "button", onclick: () => (press(key), changed(key)) }, options[key]));
  /** @param {string} chosen */
  const press = (chosen) => buttons.forEach((button, at) => button.setAttribute("aria-pressed", String(keys[at] === chosen)));
  press(value);
  return Object.assign(el("div", { class: "segments", role: "group" }, buttons), { press });
}

/** A button that rests while its work goes on, and shows any error. @param {string} label @param {() => unknown} work */
export function action(label, work, kind = "") {
  const button = el("button", { type: "button", class: kind }, label);
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      await work();
    } catch (error) {
      toast(error);
    }
    button.disabled = false;
  });
  return button;
}

/** Open a dialog, which removes itself when it closes. @param {string} kind @param {(Child | Child[])[]} children */
export function openDialog(kind, ...children) {
  const dialog = el("dialog", { class: kind, onclose: () => dialog.remove() }, ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Ask before something that cannot be undone. @param {string} title @param {string} text @param {string} verb @returns {Promise<boolean>} */
export function confirmed(title, text, verb) {
  const buttons = [el("button", { value: "" }, "Cancel"), el("button", { value: "yes", class: "danger" }, verb)];
  const body = [el("h2", {}, title), el("p", { class: "muted" }, text), el("div", { class: "dialog-actions" }, buttons)];
  const dialog = openDialog("", el("form", { method: "dialog", class: "stack" }, body));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}

/** Build a page, or say why it cannot be built. @param {HTMLElement} main @param {() => Promise<void>} build */
export function startPage(main, build) {
  build().catch((error) => {
    const again = el("button", { onclick: () => location.reload() }, "Try again");
    fill(main, el("div", { class: "panel empty" }, el("h2", {}, "This page cannot load"), el("p", {}, error.message), again));
  });
}
