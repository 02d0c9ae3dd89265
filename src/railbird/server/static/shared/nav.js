/** Importing this puts the bar with the pages' links at the top of the page. */

import { el } from "./dom.js";

const PAGES = [
  ["./", "Table"],
  ["studio", "Studio"],
  ["library", "Library"],
  ["profiles", "Profiles"],
  ["lab", "Lab"],
  ["solver", "Solver"],
  ["docs", "API"],
];

document.body.prepend(
  el(
    "header",
    { class: "top" },
    el(
      "a",
      { class: "brand", href: "./", "aria-label": "Railbird" },
      el("img", { src: "static/icon.svg", alt: "" }),
      el("span", {}, "Railbird"),
    ),
    el(
      "nav",
      {},
      PAGES.map(([href, label]) =>
        el("a", { href, "aria-current": new URL(href, location.href).pathname === location.pathname && "page" }, label),
      ),
    ),
  ),
);
