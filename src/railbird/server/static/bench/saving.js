/** Naming a bot, saving it on the server, and seating it. */

import { api, ApiError } from "../shared/api.js";
import { el, fill } from "../shared/dom.js";
import { field, note, openDialog } from "./controls.js";

/** A name that the server takes, from any text. @param {string} text */
export function botName(text) {
  const plain = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/[^a-z0-9-]+/g, "_").replace(/^[_-]+|_+$/g, "").slice(0, 40);
}

/** @param {string} name @param {string} [game] */
export function seat(name, game = "holdem") {
  location.assign(`/?${new URLSearchParams(game === "holdem" ? { seat: name } : { seat: name, game })}`);
}

/**
 * Ask for a name and post it to `path`, beside `body`. Gives the name, or null if nothing was saved.
 * @param {{title: string, verb: string, name: string, path: string, body?: object, owns?: string}} saving
 *   `owns` is a name that may be overwritten without asking.
 * @returns {Promise<string | null>}
 */
export function saveAs({ title, verb, name, path, body, owns }) {
  const input = el("input", { name: "name", value: name, required: true, maxlength: 40, autocapitalize: "none", autocomplete: "off" });
  const problem = el("p", { class: "problem", role: "alert" });
  const submit = el("button", { class: "primary" }, verb);
  const cancel = el("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const hint = note("The name then works at the table, in the lab and in the API.");
  const actions = el("div", { class: "dialog-actions" }, cancel, submit);
  const form = el("form", { class: "stack" }, el("h2", {}, title), field("Name", input), hint, problem, actions);
  const dialog = openDialog("", form);
  let taken = "";
  input.select();
  input.addEventListener("input", () => (fill(problem), fill(submit, verb), (taken = "")));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = (input.value = botName(input.value));
    try {
      await api(path, { body: { ...body, name, replace: name === taken || name === owns } });
      dialog.close(name);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, error.message.replace(/^name: /, ""));
      if (error.message.endsWith("already saved")) (taken = name), fill(submit, "Replace it");
    }
  });
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue || null)));
}
