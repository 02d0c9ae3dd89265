/** Following work that the server runs in another process. */

import { api } from "../shared/api.js";

const POLL_MS = 250;
export const RETRY_MS = 1000;

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * Start a job and give its result, or null if it was stopped. `signal` stops it.
 * @param {string} path
 * @param {unknown} body
 * @param {(share: number, progress: any) => void} onProgress
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function runJob(path, body, onProgress, signal) {
  const job = await api(path, { body });
  const result = await followJob(job, onProgress, () => signal.aborted);
  if (signal.aborted) return api(`/v1/jobs/${job.id}`, { method: "DELETE" }).then(() => null);
  return result;
}

/**
 * Give a job's result once it ends, or null once it is no longer wanted.
 * @param {any} job
 * @param {(share: number, progress: any) => void} onProgress
 * @param {() => boolean} unwanted
 * @returns {Promise<any>}
 */
export async function followJob(job, onProgress, unwanted) {
  while (job.state === "running") {
    await pause(POLL_MS);
    if (unwanted()) return null;
    job = await api(`/v1/jobs/${job.id}`);
    if (job.progress && !unwanted()) onProgress(job.progress.done / (job.progress.total || 1), job.progress);
  }
  if (job.state === "failed") throw new Error(job.error);
  return job.result;
}
