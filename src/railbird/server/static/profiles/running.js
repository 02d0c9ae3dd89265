/** Jobs that were started before a reload, on another page, or by the server. */

import { meter } from "../bench/controls.js";
import { showJob, shown } from "../bench/jobs.js";
import { opponentName } from "../plans/words.js";
import { api } from "../shared/api.js";
import { el, fill, toast } from "../shared/dom.js";
import { reportClone, whom } from "./clone.js";
import { reportImport } from "./outcome.js";

/** @typedef {import("../bench/jobs.js").Job} Job */

/** By a job's kind, from its subject. @type {Record<string, (subject: any) => string>} */
const LABELS = {
  import: () => "Adding hands",
  migration: () => "Adding earlier uploads to the library",
  samples: () => "Playing sample hands",
  clone: (subject) => `Cloning ${whom(subject)}`,
  review: ({ player }) => `Reviewing ${player}`,
  plan: (subject) => `Planning against ${opponentName(subject)}`,
};

export class RunningJobs {
  node = el("div", { class: "stack running" });

  /** @param {() => Promise<void>} changed Called when a job has ended that stores something. @param {string[]} kinds */
  constructor(changed, kinds = ["import", "migration", "samples", "clone"]) {
    this.changed = changed;
    this.kinds = kinds;
  }

  /** Show each that this page is not yet showing. */
  async find() {
    /** @type {{jobs: Job[]}} */
    const { jobs } = await api("/v1/jobs");
    for (const job of jobs) if (this.kinds.includes(job.kind) && !shown.has(job.id)) this.#show(job).catch(toast);
  }

  /** @param {Job} job */
  async #show(job) {
    const stopper = new AbortController();
    const label = LABELS[job.kind](job.subject);
    const bar = el("div", {}, meter(0, label));
    const stop = el("button", { onclick: () => (stopper.abort(), (stop.disabled = true), fill(stop, "Stopping…")) }, "Stop");
    const row = el("div", { class: "panel" }, el("b", { class: "ellipsis" }, label), bar, stop);
    this.node.append(row);
    const ended = await showJob(job, (share) => fill(bar, meter(share, label)), stopper.signal);
    row.remove();
    if (job.kind === "clone") return reportClone(ended);
    if (job.kind === "import") reportImport(ended);
    else if (ended.error) toast(new Error(ended.error));
    await this.changed();
  }
}
