/** Building pages from elements and text. Nothing here parses markup, so a name stays a name. */

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * An element. A prop is a listener (`onclick`), `value`, `checked`, `style` as an object, or an
 * attribute; an attribute that is null, undefined or false is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [props]
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props = {}, ...children) {
  const node = document.createElement(tag);
  fill(node, ...children);
  for (const [key, value] of Object.entries(props)) {
    if (value === null || value === undefined || value === false) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key === "style") setStyle(node, value);
    else if (key !== "value" && key !== "checked") node.setAttribute(key, value === true ? "" : value);
  }
  // Last, because a slider clamps its value to the bounds that it has at that moment.
  for (const key of ["value", "checked"]) if (key in props) Reflect.set(node, key, props[key]);
  return node;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Node[]} children */
export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** @param {HTMLElement} node @param {Record<string, string | number>} style CSS names, as `--x`. */
export function setStyle(node, style) {
  for (const [name, value] of Object.entries(style)) node.style.setProperty(name, String(value));
}

/** Replace a node's children. @param {Element} node @param {(Child | Child[])[]} children */
export function fill(node, ...children) {
  const kept = children.flat().filter((child) => child || child === 0);
  node.replaceChildren(...kept.map((child) => (child instanceof Node ? child : String(child))));
}

/** @param {string} id */
export function byId(id) {
  const node = document.getElementById(id);
  if (!node) throw new Error(`the page has no #${id}`);
  return node;
}

/** A short message at the edge of the page. @param {unknown} message Text, or an error. */
export function toast(message) {
  const failed = message instanceof Error;
  const text = failed ? message.message : String(message);
  const node = el("div", { class: failed ? "toast error" : "toast", role: "alert" }, text);
  document.querySelector(".toast")?.remove();
  (document.querySelector("dialog[open]") ?? document.body).append(node);
  setTimeout(() => node.remove(), failed ? 6000 : 3000);
}

/** @param {string} name @param {Blob | string} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

/** @param {number} share In 0..1. */
export function percent(share, digits = 0) {
  return `${(100 * share).toFixed(digits)}%`;
}
