/** Following a job to its end, whoever started it. */

import { pause } from "../bench/jobs.js";
import { api } from "../shared/api.js";

/** @typedef {{id: string, kind: string, subject: any, state: string, progress: any, result: any, error: string | null}} Job */

const POLL_MS = 250;

/** The ids of the jobs that this page has shown. @type {Set<string>} */
export const followed = new Set();

/**
 * The job as it ended. `signal` stops it, and a server that no longer answers fails it.
 * @param {Job} job @param {(share: number, progress: any) => void} onProgress @param {AbortSignal} signal
 * @returns {Promise<Job>}
 */
export async function follow(job, onProgress, signal) {
  const address = `/v1/jobs/${job.id}`;
  followed.add(job.id);
  try {
    while (job.state === "running") {
      if (job.progress && !signal.aborted) onProgress(job.progress.done / (job.progress.total || 1), job.progress);
      await pause(POLL_MS);
      if (signal.aborted) await api(address, { method: "DELETE" });
      job = await api(address);
    }
    return job;
  } catch (error) {
    followed.delete(job.id);
    return { ...job, state: "failed", error: /** @type {Error} */ (error).message };
  }
}
