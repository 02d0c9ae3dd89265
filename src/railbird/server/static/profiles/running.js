/** Imports and clones that were started before a reload, or on another page. */

import { meter } from "../bench/controls.js";
import { api } from "../shared/api.js";
import { el, fill, toast } from "../shared/dom.js";
import { reportClone } from "./clone.js";
import { follow, followed } from "./jobs.js";
import { reportImport } from "./outcome.js";

/** @typedef {import("./jobs.js").Job} Job */

export class RunningJobs {
  node = el("div", { class: "stack running" });

  /** @param {() => Promise<void>} imported Called when an import has ended. */
  constructor(imported) {
    this.imported = imported;
  }

  /** Show each that this page is not yet showing. */
  async find() {
    /** @type {{jobs: Job[]}} */
    const { jobs } = await api("/v1/jobs");
    for (const job of jobs) if (["import", "clone"].includes(job.kind) && !followed.has(job.id)) this.#show(job).catch(toast);
  }

  /** @param {Job} job */
  async #show(job) {
    const stopper = new AbortController();
    const label = job.kind === "import" ? "Adding hands" : `Cloning ${job.subject.name}`;
    const bar = el("div", {}, meter(0, label));
    const stop = el("button", { onclick: () => (stopper.abort(), (stop.disabled = true), fill(stop, "Stopping…")) }, "Stop");
    const row = el("div", { class: "panel" }, el("b", { class: "ellipsis" }, label), bar, stop);
    this.node.append(row);
    const ended = await follow(job, (share) => fill(bar, meter(share, label)), stopper.signal);
    row.remove();
    if (job.kind === "clone") return reportClone(ended);
    reportImport(ended);
    await this.imported();
  }
}
