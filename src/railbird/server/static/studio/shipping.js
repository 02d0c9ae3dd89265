/** Exporting a draft for a game, as a zip file. */

import { field, meter, note, openDialog, select } from "../bench/controls.js";
import { runJob } from "../bench/jobs.js";
import { botName } from "../bench/saving.js";
import { api } from "../shared/api.js";
import { download, el, fill, percent } from "../shared/dom.js";

const TARGETS = { js: "JavaScript: a browser or Node", c: "C: any engine or phone", unity: "Unity" };

/** @param {object} draft @param {string} suggested A name for it. @param {import("./starts.js").Persona[]} personas */
export function exportForGame(draft, suggested, personas) {
  /** @type {Record<string, string[]>} */
  const kinds = { alone: [], cast: ["cast"], all: ["cast", "saved"] };
  const name = el("input", { name: "name", value: suggested, required: true, maxlength: 40, autocapitalize: "none", autocomplete: "off" });
  const target = select(TARGETS, "js");
  const company = select({ alone: "Nobody else", cast: "The cast", all: "The cast, and my saved personas" }, "alone");
  const status = el("div", { class: "stack", role: "status" });
  const submit = el("button", { class: "primary" }, "Export");
  const close = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const fields = [field("Its name in your game", name), field("For", target), field("With", company)];
  const hint = note("The folder plays with no Python and no server.");
  const form = el("form", { class: "stack" }, el("h2", {}, "Export for a game"), fields, hint, status, el("div", { class: "dialog-actions" }, close, submit));
  const dialog = openDialog("", form);
  const closing = new AbortController();
  dialog.addEventListener("close", () => closing.abort());
  /** @param {number} share @param {{label: string}} progress */
  const show = (share, { label }) => fill(status, meter(share, "Export"), note(`${label}…`));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const others = personas.filter(({ kind }) => kinds[company.value].includes(kind)).map((each) => each.name);
    const body = { ...draft, name: (name.value = botName(name.value)), target: target.value, others };
    try {
      show(0, { label: "Starting" });
      const done = await runJob("/v1/studio/exports", body, show, closing.signal);
      if (!done) return;
      const file = `${body.name}-${body.target}.zip`;
      download(file, await api(`/v1/studio/exports/${done.archive}`));
      fill(status, el("p", {}, `Downloaded ${file}.`), done.bots.map(tellOf));
      fill(close, "Close");
    } catch (error) {
      fill(status, el("p", { class: "problem", role: "alert" }, error instanceof Error && error.message));
    }
    submit.disabled = false;
  });
}

/** @param {{name: string, tell: {means: string, with_sign: number | null, without_sign: number | null} | null}} bot */
function tellOf({ name, tell }) {
  if (!tell || tell.with_sign === null || tell.without_sign === null) return null;
  return note(`${name}'s hand is ${tell.means} in ${percent(tell.with_sign)} of the bets with its tell, and ${percent(tell.without_sign)} of the others.`);
}
