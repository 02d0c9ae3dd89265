/** Every saved bot. The studio lists only personas, and a sweep's winner need not be one. */

import { action, note, portrait } from "../bench/controls.js";
import { deleteBot, seat } from "../bench/saving.js";
import { planButton } from "../plans/start.js";
import { api } from "../shared/api.js";
import { download, el } from "../shared/dom.js";

/** @typedef {import("./form.js").Bot} Bot */

/** @param {() => Promise<void>} deleted */
export async function savedBots(deleted) {
  /** @type {{bots: Bot[]}} */
  const { bots } = await api("/v1/bots");
  const rows = bots.filter(({ kind }) => kind === "saved").map(({ name, description, games }) => {
    const buttons = [
      action("Delete", async () => (await deleteBot(name)) && deleted(), "quiet"),
      action("Export TOML", async () => download(`${name}.toml`, await api(`/v1/bots/${name}/toml`))),
      ...(games.includes("holdem") ? [planButton({ bot: name })] : []),
      action("Seat it", () => seat(name)),
    ];
    const identity = el("div", { class: "identity" }, portrait(name, 38, true), el("div", {}, el("b", {}, name), note(description)));
    return el("section", { class: "panel masthead", "aria-label": name }, identity, el("div", { class: "row" }, buttons));
  });
  const none = el("div", { class: "panel empty" }, el("p", {}, "The winners, personas and clones that you save will be listed here."));
  return el("div", { class: "stack saved-bots" }, el("header", { class: "masthead" }, el("h1", {}, "Saved bots")), rows.length ? rows : none);
}
