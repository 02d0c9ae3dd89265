/** Importing this puts the bar with the pages' links at the top of the page. */

import { el } from "./dom.js";

/** In the order of a player's path. A phone has room for those marked, and lists the rest under More. @type {[string, string, boolean?][]} */
const PATH = [
  ["start", "Start"],
  ["library", "Library", true],
  ["review", "Review", true],
  ["profiles", "Profiles"],
  ["plans", "Plans", true],
  ["drills", "Drills", true],
  ["./", "Table", true],
  ["solver", "Solver"],
];
/** For those who make bots. @type {[string, string][]} */
const TOOLS = [
  ["studio", "Studio"],
  ["lab", "Lab"],
  ["docs", "API"],
];

/** @param {[string, string, boolean?]} page */
function linkTo([href, label, isMain]) {
  const isHere = new URL(href, location.href).pathname === location.pathname;
  return el("a", { href, class: !isMain && "further", "aria-current": isHere && "page" }, label);
}

/** @param {boolean} open */
const unfold = (open) => (more.ariaExpanded = String(open));
const more = el("button", { class: "quiet", "aria-expanded": "false", onclick: () => unfold(more.ariaExpanded !== "true") }, "More");
const brand = el("a", { class: "brand", href: "start", "aria-label": "Railbird" }, el("img", { src: "static/icon.svg", alt: "" }), el("span", {}, "Railbird"));
const tools = el("div", { class: "tools", role: "group", "aria-label": "Tools for makers" }, TOOLS.map(linkTo));

document.body.prepend(el("header", { class: "top" }, brand, el("nav", { "aria-label": "Pages" }, PATH.map(linkTo), tools), more));
addEventListener("click", ({ target }) => target === more || unfold(false));
addEventListener("keydown", ({ key }) => key === "Escape" && unfold(false));
