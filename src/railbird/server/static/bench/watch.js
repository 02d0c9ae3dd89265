/** A job that has the page to itself while it runs. */

/** @import { Job } from "./jobs.js" */
import { el, fill } from "../shared/dom.js";
import { meter, note } from "./controls.js";
import { follow } from "./jobs.js";
import { sentence } from "./words.js";

/**
 * Show its progress in `node`, with a button that stops it. Gives the job as it ended, or as it stood once `unwanted`.
 * @param {HTMLElement} node @param {Job} job @param {string} title @param {{stopper?: AbortController, unwanted?: () => boolean}} [ways]
 */
export function watch(node, job, title, { stopper = new AbortController(), unwanted } = {}) {
  const [bar, stage] = [meter(0, title), el("p", { class: "muted" }, "Starting")];
  const stop = el("button", { onclick: () => (stopper.abort(), (stop.disabled = true), fill(stop, "Stopping…")) }, "Stop");
  fill(node, el("section", { class: "panel stack working" }, el("h2", {}, title), bar, stage, el("div", { class: "row spread" }, note("It goes on if you leave this page."), stop)));
  /** @type {import("./jobs.js").OnProgress} */
  const advance = (share, progress) => {
    bar.style.setProperty("--share", String(share));
    bar.ariaValueNow = String(Math.round(100 * share));
    fill(stage, [progress.stage && sentence(progress.stage), `${bar.ariaValueNow}%`].filter(Boolean).join(" · "));
  };
  return follow(job, advance, stopper.signal, unwanted);
}
