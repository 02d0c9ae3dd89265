/** Naming a bot, saving it on the server, seating it and deleting it. */

import { api, ApiError } from "../shared/api.js";
import { el, fill } from "../shared/dom.js";
import { confirmed, field, note, openDialog } from "./controls.js";

/** A name that the server takes, from any text. @param {string} text */
export function botName(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/[^a-z0-9-]+/g, "_").replace(/^[_-]+|_+$/g, "").slice(0, 40);
}

/** @param {string} name @param {string} [game] */
export function seat(name, game = "holdem") {
  location.assign(`./?${new URLSearchParams(game === "holdem" ? { seat: name } : { seat: name, game })}`);
}

/** A warning that names the sweeps which a change to this bot would end, or nothing. @param {string} name */
async function sweepsAtRisk(name) {
  /** @type {{sweeps: {state: string, bot: string, parameters: string[]}[]}} */
  const { sweeps } = await api(`/v1/sweeps?${new URLSearchParams({ needing: name })}`);
  const named = sweeps.slice(0, 3).map(({ state, bot, parameters }) => `the ${state === "done" ? "finished" : state} sweep of ${bot} (${parameters.join(", ")})`);
  if (sweeps.length > named.length) named.push(`${sweeps.length - named.length} more`);
  return sweeps.length ? `Without ${name} as it plays now, ${new Intl.ListFormat("en").format(named)} cannot be resumed or extended.` : "";
}

/** Ask, and then delete a saved bot. Says whether it did. @param {string} name @param {string} [loss] What else would go. */
export async function deleteBot(name, loss = "") {
  const text = `Tables where it sits play on. ${loss} ${await sweepsAtRisk(name)}`;
  if (!(await confirmed(`Delete ${name}?`, text, "Delete"))) return false;
  await api(`/v1/bots/${name}`, { method: "DELETE" });
  return true;
}

/**
 * Ask for a name and post it to `path`, beside `body`. Gives the name, or null if nothing was saved.
 * @param {{title: string, verb: string, name: string, path: string, body?: object, owns?: string}} saving
 *   `owns` is a name that may be overwritten without asking, unless a sweep needs it.
 * @returns {Promise<string | null>}
 */
export function saveAs({ title, verb, name, path, body, owns }) {
  const input = el("input", { name: "name", value: name, required: true, maxlength: 40, autocapitalize: "none", autocomplete: "off" });
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = el("button", { class: "primary" }, verb);
  // A button of its own, away from the first, so that neither Enter nor a second click can press it.
  const replace = el("button", { type: "button", class: "danger apart", hidden: true, onclick: () => save(true) }, "Replace it");
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const hint = note("The name then works at the table, in the lab and in the API.");
  const actions = el("div", { class: "dialog-actions" }, replace, cancel, submit);
  const form = el("form", { class: "stack" }, el("h2", {}, title), field("Name", input), hint, problem, actions);
  const dialog = openDialog("", form);
  /** @param {string} text @param {boolean} replaceable */
  const object = (text, replaceable) => (fill(problem, text, replaceable && " Replace it, or choose another name."), (replace.hidden = !replaceable));
  /** @param {boolean} agreed To replace whatever has the name. */
  async function save(agreed) {
    const name = (input.value = botName(input.value));
    submit.disabled = replace.disabled = input.readOnly = true;
    try {
      const warning = !agreed && (await sweepsAtRisk(name));
      if (warning) return object(warning, true);
      await api(path, { body: { ...body, name, replace: agreed || name === owns } });
      dialog.close(name);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const taken = error.message.endsWith("already saved");
      object(taken ? `${name} is already saved.` : error.message.replace(/^name: /, ""), taken);
    } finally {
      submit.disabled = replace.disabled = input.readOnly = false;
    }
  }
  input.select();
  input.addEventListener("input", () => object("", false));
  form.addEventListener("submit", (event) => (event.preventDefault(), save(false)));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue || null)));
}
