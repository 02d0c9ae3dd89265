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
  let job = await api(path, { body });
  const address = `/v1/jobs/${job.id}`;
  while (job.state === "running") {
    await pause(POLL_MS);
    if (signal.aborted) return api(address, { method: "DELETE" }).then(() => null);
    job = await api(address);
    if (job.progress && !signal.aborted) onProgress(job.progress.done / (job.progress.total || 1), job.progress);
  }
  if (job.state === "failed") throw new Error(job.error);
  return signal.aborted ? null : job.result;
}
