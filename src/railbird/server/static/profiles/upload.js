/** Sending hand histories to the server, which learns from them. */

import { meter, note, openDialog, tile } from "../bench/controls.js";
import { runJob } from "../bench/jobs.js";
import { count, plural } from "../shared/words.js";
import { api } from "../shared/api.js";
import { el, fill } from "../shared/dom.js";

/** @typedef {{hands: number, new_hands: number, players: number, skipped: number, error: number, problems: string[]}} Learnt */

const MAX_FILES = 1000;

/** The files of a drop, with those in its folders. @param {DataTransfer} drop @returns {Promise<File[]>} */
export async function droppedFiles(drop) {
  const entries = [...drop.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return [...drop.files];
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** @param {FileSystemEntry | null} entry @returns {Promise<File[]>} */
async function filesUnder(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) return [await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}

/** Upload, learn and report, in a dialog. Closing it stops the work. @param {File[]} chosen */
export async function upload(chosen) {
  const stopper = new AbortController();
  const [title, body] = [el("h2", {}, "Adding hands"), el("div", { class: "stack" })];
  const close = el("button", { onclick: () => dialog.close() }, "Stop");
  const dialog = openDialog("import", el("div", { class: "stack" }, title, body, el("div", { class: "dialog-actions" }, close)));
  dialog.addEventListener("close", () => stopper.abort());
  /** @param {number} share @param {string} text */
  const advance = (share, text) => fill(body, meter(share, text), note(text));
  try {
    const { sent, refused } = await send(chosen, advance, stopper.signal);
    if (!sent.length) throw new Error(refused.join("\n") || "There were no files.");
    advance(0, "Reading the hands");
    /** @type {Learnt | null} */
    const learnt = await runJob("/v1/profiles/learn", { files: sent }, (share, { hands }) => advance(share, `Reading: ${plural(hands, "hand")} so far`), stopper.signal);
    if (!learnt) return dialog.close();
    fill(title, learnt.new_hands ? `${plural(learnt.new_hands, "hand")} added` : learnt.hands ? "These hands were already counted" : "No hands were found");
    fill(body, learnt.hands > 0 && note("You can now clone their players."), report(learnt, refused));
  } catch (error) {
    fill(title, "Nothing was added");
    fill(body, el("p", { class: "problem" }, /** @type {Error} */ (error).message));
  }
  fill(close, "Done");
  close.className = "primary";
}

/** @param {File[]} chosen @param {(share: number, text: string) => void} advance @param {AbortSignal} signal */
async function send(chosen, advance, signal) {
  // The latest hands weigh most, so the oldest files go first.
  const files = chosen.filter(({ name }) => !name.startsWith(".")).sort((a, b) => a.lastModified - b.lastModified || a.name.localeCompare(b.name));
  if (files.length > MAX_FILES) throw new Error(`Add up to ${count(MAX_FILES)} files at a time, or zip them.`);
  const { file_limit } = await api("/v1/uploads/hands");
  const [sent, refused] = [/** @type {{id: string, name: string}[]} */ ([]), /** @type {string[]} */ ([])];
  for (const [at, file] of files.entries()) {
    advance(at / files.length, `Sending file ${at + 1} of ${files.length}`);
    if (file.size > file_limit) refused.push(`${file.name}: it is over ${Math.round(file_limit / 2 ** 20)} MB. Zip it, or use railbird learn.`);
    else sent.push({ id: (await api("/v1/uploads/hands", { body: file, signal })).id, name: file.name.slice(0, 200) });
  }
  return { sent, refused };
}

/** @param {Learnt} learnt @param {string[]} refused */
function report({ hands, players, skipped, error, problems }, refused) {
  const tiles = [tile("Read", count(hands)), tile("Profiles", count(players)), tile("Skipped", count(skipped + refused.length)), tile("At fault", count(error))];
  const unlisted = skipped + error - problems.length;
  const lines = [...refused, ...problems, ...(unlisted > 0 ? [`and ${count(unlisted)} more`] : [])];
  const list = el("ul", { class: "problems" }, lines.map((line) => el("li", {}, line)));
  return [el("div", { class: "tiles" }, tiles), lines.length > 0 && el("h3", {}, "What was left out"), lines.length > 0 && list];
}
