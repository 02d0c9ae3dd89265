/** Choosing the persona to start from. */

import { openDialog, portrait } from "../bench/controls.js";
import { statText } from "../bench/words.js";
import { titled } from "../shared/words.js";
import { api } from "../shared/api.js";
import { el } from "../shared/dom.js";

/** @typedef {{name: string, kind: string, description: string, stats: Record<string, number | null> | null}} Persona */

const KINDS = { saved: "Your personas", cast: "The cast", style: "Plain styles", preset: "Fitted to real hands" };

/** @returns {Promise<Persona[]>} */
export async function listPersonas() {
  return (await api("/v1/bots")).bots.filter((/** @type {{persona: boolean}} */ bot) => bot.persona);
}

/** @param {Persona[]} personas @param {string} current @returns {Promise<string>} Empty if none was chosen. */
export function chooseStart(personas, current) {
  /** @param {Persona} persona */
  const pick = ({ name, description, stats }) => {
    const figures = stats && `VPIP ${statText("vpip", stats.vpip)} · PFR ${statText("pfr", stats.pfr)} · AF ${statText("af", stats.af)}`;
    const words = [el("b", {}, titled(name)), el("span", { class: "note" }, description), figures && el("small", {}, figures)];
    const props = { class: "pick", value: name, "aria-pressed": String(name === current) };
    return el("button", props, portrait(name, 38, true), el("span", {}, words));
  };
  const sections = Object.entries(KINDS).flatMap(([kind, heading]) => {
    const picks = personas.filter((persona) => persona.kind === kind).map(pick);
    return picks.length ? [el("h3", {}, heading), el("div", { class: "picks" }, picks)] : [];
  });
  const head = el("div", { class: "row spread" }, el("h2", {}, "Start from"), el("button", { class: "quiet", value: "" }, "Close"));
  const dialog = openDialog("broad", el("form", { method: "dialog", class: "stack" }, head, sections));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue)));
}
