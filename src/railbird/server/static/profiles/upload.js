/** Sending hand histories to the server, which adds them to the library and the profiles. */

import { meter, note, openDialog } from "../bench/controls.js";
import { showJob } from "../bench/jobs.js";
import { count, plural } from "../shared/words.js";
import { api } from "../shared/api.js";
import { el, fill } from "../shared/dom.js";
import { reportImport, reportNothing } from "./outcome.js";

/** @typedef {{file: File, path: string}} Chosen A file, and its path from the folder that was chosen. */

const MAX_FILES = 1000;
const MAX_PATH = 200;

/** @param {Iterable<File>} files @returns {Chosen[]} */
export function pickedFiles(files) {
  return [...files].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
}

/** The files of a drop, with those in its folders. @param {DataTransfer} drop @returns {Promise<Chosen[]>} */
export async function droppedFiles(drop) {
  const entries = [...drop.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) return pickedFiles(drop.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** @param {FileSystemEntry | null} entry @returns {Promise<Chosen[]>} */
async function filesUnder(entry) {
  if (!entry || entry.name.startsWith(".")) return [];
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const files = [];
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const child of batch) files.push(...(await filesUnder(child)));
  }
}

/** Upload and learn in a dialog, then report. Closing the dialog stops the work. @param {Chosen[]} chosen */
export async function upload(chosen) {
  const stopper = new AbortController();
  const body = el("div", { class: "stack" });
  const stop = el("button", { onclick: () => stopper.abort() }, "Stop");
  const dialog = openDialog("import", el("div", { class: "stack" }, el("h2", {}, "Adding hands"), body, el("div", { class: "dialog-actions" }, stop)));
  dialog.addEventListener("close", () => stopper.abort());
  stopper.signal.addEventListener("abort", () => ((stop.disabled = true), fill(body, note("Stopping, and saving the hands that were read"))));
  /** @param {number} share @param {string} text */
  const advance = (share, text) => fill(body, meter(share, text), note(text));
  try {
    const { sent, refused } = await send(chosen, advance, stopper.signal);
    if (!sent.length) return reportNothing(refused.length ? null : "There were no files.", refused);
    advance(0, "Reading the hands");
    const job = await api("/v1/profiles/learn", { body: { files: sent } });
    reportImport(await showJob(job, (share, { hands }) => advance(share, `Reading: ${plural(hands, "hand")} so far`), stopper.signal), refused);
  } catch (error) {
    reportNothing(stopper.signal.aborted ? null : /** @type {Error} */ (error).message);
  } finally {
    dialog.close();
  }
}

/** @param {Chosen[]} chosen @param {(share: number, text: string) => void} advance @param {AbortSignal} signal */
async function send(chosen, advance, signal) {
  // The latest hands weigh most, so the oldest files go first.
  const files = chosen.filter(({ file }) => !file.name.startsWith(".")).sort((a, b) => a.file.lastModified - b.file.lastModified || a.path.localeCompare(b.path));
  if (files.length > MAX_FILES) throw new Error(`Add up to ${count(MAX_FILES)} files at a time, or zip them.`);
  const { file_limit } = await api("/v1/uploads/hands", { signal });
  const tooLarge = { reason: `it is over ${Math.round(file_limit / 2 ** 20)} MB: zip it, or use railbird import and learn`, count: 1, lines: [] };
  const [sent, refused] = [/** @type {{id: string, name: string}[]} */ ([]), /** @type {import("./outcome.js").LeftOut[]} */ ([])];
  for (const [at, { file, path }] of files.entries()) {
    advance(at / files.length, `Sending file ${at + 1} of ${files.length}`);
    if (file.size > file_limit) refused.push({ file: path, reasons: [tooLarge] });
    else sent.push({ id: (await api("/v1/uploads/hands", { body: file, signal })).id, name: [...path].slice(-MAX_PATH).join("") });
  }
  return { sent, refused };
}
