/** Fitting a persona to a player, and saving or seating it. */

import { action, meter, note, openDialog, portrait } from "../bench/controls.js";
import { runJob } from "../bench/jobs.js";
import { botName, saveAs, seat } from "../bench/saving.js";
import { sentence, statText } from "../bench/words.js";
import { plural, STATISTICS } from "../shared/words.js";
import { download, el, fill } from "../shared/dom.js";

/** @typedef {Record<string, number | null>} Rates */
/** @typedef {{hands: number, game: string, real: Rates, clone: Rates, margin: Rates, trust: {level: string, reason: string}, toml: string, draft: object}} Clone */

/** @type {Record<string, string>} */
const TRUST = { high: "good", medium: "busy", low: "bad" };

/**
 * Closing the dialog stops the work.
 * @param {import("./detail.js").Profile} profile @param {HTMLElement[]} addButtons Offered if no upload holds the player.
 */
export async function clonePlayer({ name, stakes, can_clone }, addButtons) {
  const stopper = new AbortController();
  const suggested = botName(`${botName(name.split(" @ ")[0]).slice(0, 34) || "player"}_clone`);
  const close = el("button", { class: "quiet", onclick: () => dialog.close() }, "Close");
  const [body, buttons] = [el("div", { class: "stack" }), el("div", { class: "dialog-actions" }, close)];
  const head = el("div", { class: "identity" }, portrait(suggested, 44, true), el("h2", {}, `A clone of ${name}`));
  const dialog = openDialog("clone", el("div", { class: "stack" }, head, body, buttons));
  dialog.addEventListener("close", () => stopper.abort());
  if (!can_clone) {
    buttons.append(...addButtons);
    buttons.addEventListener("click", () => dialog.close());
    return fill(body, el("p", { class: "muted" }, "A clone is fitted to whole hands, and a profile keeps only counts. Add this player's hand histories first: none is counted twice."));
  }
  /** @param {number} share @param {{stage: string}} progress */
  const advance = (share, { stage }) => fill(body, meter(share, stage), note(sentence(stage)));
  advance(0, { stage: "reading the hands" });
  try {
    /** @type {Clone | null} */
    const clone = await runJob("/v1/profiles/clone", { stakes, name }, advance, stopper.signal);
    if (!clone) return dialog.close();
    /** @param {string} verb @param {(bot: string) => void} then */
    const keep = (verb, then) => async () => {
      const bot = await saveAs({ title: "Save the clone", verb, name: suggested, path: "/v1/studio/personas", body: clone.draft });
      if (bot) then(bot);
    };
    fill(body, report(clone));
    buttons.append(
      action("Export TOML", () => download(`${suggested}.toml`, clone.toml)),
      action("Edit", keep("Save and edit", (bot) => location.assign(`/studio?${new URLSearchParams({ bot })}`))),
      action("Seat it", keep("Save and seat", (bot) => seat(bot, clone.game)), "primary"),
    );
  } catch (error) {
    fill(body, el("p", { class: "problem" }, /** @type {Error} */ (error).message));
  }
}

/** @param {Clone} clone */
function report({ hands, real, clone, margin, trust }) {
  const rows = Object.entries(STATISTICS).map(([key, [name, meaning]]) => {
    const half = margin[key] === null ? "" : ` ± ${statText(key, margin[key]).replace("%", "")}`;
    const cells = [el("td", {}, name), el("td", {}, statText(key, real[key]), el("small", { class: "muted" }, half)), el("td", {}, statText(key, clone[key]))];
    return el("tr", { title: meaning }, cells);
  });
  const head = el("tr", {}, [plural(hands, "hand"), "The player", "The clone"].map((text) => el("th", {}, text)));
  const badge = el("span", { class: `badge ${TRUST[trust.level]}` }, `${sentence(trust.level)} trust`);
  return [el("p", { class: "small" }, badge, " ", trust.reason), el("table", {}, el("thead", {}, head), el("tbody", {}, rows))];
}
