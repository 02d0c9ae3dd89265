/** What an import added, and what it left out. */

import { note, openDialog, tile } from "../bench/controls.js";
import { count, plural } from "../shared/words.js";
import { el } from "../shared/dom.js";

/** @typedef {import("../shared/dom.js").Child} Child */
/** @typedef {{file: string, reasons: {reason: string, count: number, lines: number[]}[]}} LeftOut */
/** @typedef {{hands: number, new_hands: number, library_hands: number, library_error: string | null, players: number, clonable: number, anonymous: number, skipped: number, error: number, left_out: LeftOut[]}} Learnt */

const GO_ON = "Add the same files again to finish: no hand is counted twice.";

/** @param {import("../bench/jobs.js").Job} job One that has ended. @param {LeftOut[]} refused The files that were not sent. */
export function reportImport({ state, result, error }, refused = []) {
  if (!result) {
    const title = state === "stopped" ? "The import was stopped" : "The import was cut off";
    return tell(title, problem(error), note(`Some of its hands may be in the profiles. ${GO_ON}`), leftOut(refused));
  }
  /** @type {Learnt} */
  const { hands, new_hands, library_hands, library_error, players, clonable, anonymous, skipped, error: faults, left_out } = result;
  const tiles = [tile("Read", count(hands)), tile("Profiles", count(players)), tile("Skipped", count(skipped + refused.length)), tile("At fault", count(faults))];
  const unfiled = problem(library_error && `They are in the profiles only, because ${library_error}`);
  const details = [unfiled, el("div", { class: "tiles" }, tiles), ...leftOut([...refused, ...left_out])];
  const fresh = Math.max(new_hands, library_hands);
  const added = `${plural(fresh, "hand")} added`;
  if (state === "stopped") return tell(`Stopped, with ${added}`, note(`The hands that were read are kept. ${GO_ON}`), details);
  const notes = [clonable > 0 && `You can now clone ${plural(clonable, "player")}.`, anonymous > 0 && "Anonymous seats get no profile, and are cloned only as a room's pool."].filter(Boolean);
  tell(fresh ? added : hands ? "These hands were already counted" : "No hands were found", notes.length > 0 && note(notes.join(" ")), details);
}

/** For an import that never began. @param {string | null} cause @param {LeftOut[]} refused */
export function reportNothing(cause, refused = []) {
  tell("Nothing was added", problem(cause), leftOut(refused));
}

/** @param {string} title @param {(Child | Child[])[]} parts */
function tell(title, ...parts) {
  const done = el("button", { class: "primary", autofocus: true, onclick: () => dialog.close() }, "Done");
  const dialog = openDialog("import", el("div", { class: "stack" }, el("h2", {}, title), ...parts, el("div", { class: "dialog-actions" }, done)));
}

/** @param {string | null} cause */
function problem(cause) {
  return cause && el("p", { class: "problem" }, cause);
}

/** @param {LeftOut[]} files */
function leftOut(files) {
  const list = el("dl", { class: "problems", tabindex: 0 });
  for (const { file, reasons } of files) list.append(el("dt", {}, file), ...reasons.map(reasonLine));
  return files.length ? [el("h3", {}, `Left out, from ${plural(files.length, "file")}`), list] : [];
}

/** @param {LeftOut["reasons"][number]} group */
function reasonLine({ reason, count: times, lines }) {
  const place = times > 1 ? `${count(times)} times, at lines ${lines.join(", ")}${times > lines.length ? " and on" : ""}` : lines[0] > 1 && `line ${lines[0]}`;
  return el("dd", {}, reason, place && el("span", { class: "muted" }, ` (${place})`));
}
