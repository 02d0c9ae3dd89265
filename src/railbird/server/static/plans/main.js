/** The Plans page: whom to plan against, or one plan, as the address says. */

/** @import { Job } from "../bench/jobs.js" */
import { action, startPage } from "../bench/controls.js";
import { watch } from "../bench/watch.js";
import { here } from "../library/address.js";
import { api, ApiError } from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { showOpponents } from "./opponents.js";
import { deletePlan, planView } from "./plan.js";
import { startPlan } from "./start.js";
import { opponentName, tableName } from "./words.js";

const main = byId("main");
const back = () => el("a", { class: "back", href: "plans" }, "← All plans");

async function draw() {
  const { plan: id } = here();
  if (!id) return showOpponents(main);
  /** @type {{jobs: Job[]}} */
  const { jobs } = await api("/v1/jobs");
  const job = jobs.find((running) => running.kind === "plan" && running.id === id);
  if (job) {
    const body = el("div");
    fill(main, back(), body);
    await watch(body, job, `Planning against ${opponentName(job.subject)} (${tableName(job.subject).toLowerCase()})`);
  }
  try {
    fill(main, back(), await planView(await api(`/v1/plans/${encodeURIComponent(id)}`)));
  } catch (error) {
    if (!(error instanceof ApiError) || ![404, 409].includes(error.status)) throw error;
    fill(main, back(), await absence(id, error));
  }
}

/** @param {string} id @param {ApiError} refusal */
async function absence(id, refusal) {
  /** @type {Job | null} */
  const job = await api(`/v1/jobs/${encodeURIComponent(id)}`).catch(() => null);
  const ended = job?.kind === "plan" && job.state !== "done" && job;
  const way = ended ? action("Start again", () => startPlan(ended.subject), "primary") : refusal.status === 409 && action("Delete it", () => deletePlan(id), "danger");
  const [title, cause] = ended && !ended.error ? ["The plan was stopped", "Nothing of it is kept."] : ["There is no plan to show", (ended && ended.error) || refusal.message];
  return el("div", { class: "panel empty" }, el("h2", {}, title), el("p", {}, cause), way);
}

addEventListener("popstate", () => startPage(main, draw));
addEventListener("pageshow", ({ persisted }) => persisted && startPage(main, draw));
startPage(main, draw);
