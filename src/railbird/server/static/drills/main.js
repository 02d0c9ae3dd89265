/** The Drills page: the list, one drill to play, or its progress, as the address says. */

import { startPage } from "../bench/controls.js";
import { ApiError, api } from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { showList } from "./list.js";
import { Practice } from "./practice.js";
import { showProgress } from "./progress.js";

const main = byId("main");
const address = new URLSearchParams(location.search);

// Back can bring the page from the browser's cache, with scores that are no longer true.
addEventListener("pageshow", (event) => event.persisted && location.reload());

startPage(main, async () => {
  const id = address.get("drill");
  if (!id) return showList(main);
  const drill = await api(`/v1/drills/${encodeURIComponent(id)}`).catch((error) => {
    if (!(error instanceof ApiError) || ![404, 422].includes(error.status)) throw error;
  });
  if (!drill) {
    const back = el("a", { class: "button primary", href: "drills" }, "All drills");
    return fill(main, el("div", { class: "panel empty" }, el("h2", {}, "There is no such drill"), el("p", {}, "It may have been deleted."), back));
  }
  if (address.get("view") === "progress") return showProgress(main, drill);
  await new Practice(main, drill).deal();
});
