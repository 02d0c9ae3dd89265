/** Following work that the server runs in another process. */

import { api } from "../shared/api.js";

/** @typedef {{id: string, kind: string, subject: any, state: string, progress: any, result: any, error: string | null}} Job */
/** @typedef {(share: number, progress: any) => void} OnProgress */

const POLL_MS = 250;
export const RETRY_MS = 1000;

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A way to ask for `work` that runs it once at a time, and once more if it was asked for meanwhile.
 * @param {(isStale: () => boolean) => Promise<unknown>} work Can tell whether another run will follow.
 * @returns {() => Promise<void>} Its promise settles with the last run.
 */
export function inTurn(work) {
  /** @type {Promise<void> | null} */
  let running = null;
  let isWanted = false;
  async function run() {
    try {
      while (isWanted) {
        isWanted = false;
        await work(() => isWanted);
      }
    } finally {
      running = null;
    }
  }
  return () => ((isWanted = true), (running ??= run()));
}

/**
 * The job as it ended. `signal` stops it. Once it is `unwanted`, it is left running.
 * @param {Job} job @param {OnProgress} onProgress @param {AbortSignal | null} signal @param {() => boolean} [unwanted]
 * @returns {Promise<Job>}
 */
export async function follow(job, onProgress, signal, unwanted = () => false) {
  const address = `/v1/jobs/${job.id}`;
  while (job.state === "running" && !unwanted()) {
    if (job.progress && !signal?.aborted) onProgress(job.progress.done / (job.progress.total || 1), job.progress);
    await pause(POLL_MS);
    if (signal?.aborted) await api(address, { method: "DELETE" });
    job = await api(address);
  }
  return job;
}

/** Start a job and give its result, or null if it was stopped. @param {string} path @param {unknown} body @param {OnProgress} onProgress @param {AbortSignal} signal */
export async function runJob(path, body, onProgress, signal) {
  const job = await follow(await api(path, { body }), onProgress, signal);
  return signal.aborted ? null : resultOf(job);
}

/** @param {Job} job */
export function resultOf({ result, error }) {
  if (error) throw new Error(error);
  return result;
}

/** The ids of the jobs that this page has shown. @type {Set<string>} */
export const shown = new Set();

/**
 * `follow`, for a job that the page shows once. A server that no longer answers fails it.
 * @param {Job} job @param {OnProgress} onProgress @param {AbortSignal} signal @returns {Promise<Job>}
 */
export function showJob(job, onProgress, signal) {
  shown.add(job.id);
  return follow(job, onProgress, signal).catch((error) => (shown.delete(job.id), { ...job, state: "failed", error: error.message }));
}
