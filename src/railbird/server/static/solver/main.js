/** The solver: `#new` sets up a spot, and `#ID/LINE` shows a solution at a node. */

/** @import { Bot, Solution } from "./answers" */
import { action, meter, note, panel, startPage } from "../bench/controls.js";
import { follow, resultOf } from "../bench/jobs.js";
import { ApiError } from "../shared/api.js";
import { cards } from "../shared/cards.js";
import { byId, el, fill, toast } from "../shared/dom.js";
import { plural, titled } from "../shared/words.js";
import { askLibrary } from "../library/api.js";
import { api } from "./api.js";
import { ask } from "../table/link.js";
import { overview } from "./overview.js";
import { Setup } from "./setup.js";
import { Walk } from "./walk.js";
import { memory } from "./words.js";

/** @type {Record<string, string>} */
const STAGES = { equilibrium: "Finding the equilibrium", model: "Asking the bot about every hand", exploit: "Finding the exploit" };

const main = byId("main");
/** @type {Bot[]} */
let bots = [];
/** Kept, so that the way back finds it as it was left. @type {Setup} */
let setup;
/** @type {Walk | null} */
let walk = null;
let visit = 0;

const back = () => el("a", { href: "#new", class: "back" }, "‹ Set up a spot");

/** The hand that a replay linked to, at a table or in the library. */
async function tableHand() {
  const query = new URLSearchParams(location.search);
  const [table, filed] = [query.get("table"), query.get("library")];
  if (!table && !filed) return null;
  const asked = table ? ask(table, `/hands/${Number(query.get("hand"))}`) : askLibrary(`/hands/${Number(filed)}`).then(({ replay }) => replay);
  /** @type {import("../table/protocol").Replay | void} */
  const replay = await asked.catch(toast);
  return replay ? { ...replay.solver, street: query.get("street") ?? "", prizes: replay.frames[0].setup.payouts } : null;
}

async function setupPage() {
  /** @type {{solutions: {id: string, board?: string, lock?: string, bytes: number, error?: string}[]}} */
  const { solutions } = await api("/v1/solutions");
  /** @type {{jobs: {id: string, kind: string}[]}} */
  const { jobs } = await api("/v1/jobs");
  const running = jobs.filter(({ kind }) => kind === "solve").map(({ id }) => el("a", { class: "pick button", href: `#${id}` }, el("span", { class: "badge busy" }, "Solving")));
  const links = solutions.map(({ id, board, lock, bytes, error }) =>
    el("a", { class: "pick button", href: `#${id}` }, board && cards(board), el("span", {}, el("b", { class: "ellipsis" }, error ? "Unreadable" : lock ? titled(lock) : "Equilibrium"), !error && note(memory(bytes)))),
  );
  const shelf = running.length + links.length > 0 && panel("Your solutions", null, el("div", { class: "picks" }, running, links));
  return [el("header", { class: "masthead" }, el("h1", {}, "Solver")), setup.node, shelf];
}

/** Show a running job until it ends. @param {any} job @param {number} turn */
async function watch(job, turn) {
  const status = el("div", { class: "stack" }, el("h2", {}, "Starting"), meter(0, "Progress"));
  const stop = action("Stop, and keep what there is", () => api(`/v1/jobs/${job.id}`, { method: "DELETE" }));
  fill(main, back(), el("div", { class: "panel stack progress" }, status, note("It goes on if you close this page."), stop));
  await follow(job, (done, { stage, iterations, exploitability_percent: left }) => {
    const about = [iterations && plural(iterations, "iteration"), left !== null && `exploitable by ${left.toFixed(2)}% of the pot`];
    fill(status, el("h2", {}, STAGES[stage]), meter(done, "Progress"), el("p", { class: "muted" }, about.filter(Boolean).join(", ")));
  }, null, () => turn !== visit).then(resultOf);
}

/** @param {string} id @param {number} turn */
async function solutionPage(id, turn) {
  const address = `/v1/solutions/${encodeURIComponent(id)}`;
  const job = (await api("/v1/jobs")).jobs.find((/** @type {{id: string}} */ found) => found.id === id);
  /** @type {Error | void} */
  const failure = job && (await watch(job, turn).catch((error) => error));
  try {
    /** @type {Solution} */
    const solution = await api(address);
    if (failure) toast(failure);
    /** @param {object} asked */
    const further = async (asked) => {
      const started = await api(address, { body: asked });
      walk = null;
      watch(started, ++visit).catch(toast).then(async () => void (location.hash.startsWith(`#${id}`) && (await open())));
    };
    if (turn === visit) walk = new Walk(solution, further);
    return [back(), ...overview(solution, bots, further), walk?.node];
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const cause = failure?.message ?? (await api(`/v1/jobs/${encodeURIComponent(id)}`).catch(() => null))?.error ?? error.message;
    const remove = error.status === 409 && action("Delete it", () => api(address, { method: "DELETE" }).then(() => (location.hash = "new")), "danger");
    return [back(), el("div", { class: "panel empty" }, el("h2", {}, "There is no solution to show"), el("p", {}, cause), remove)];
  }
}

async function open() {
  const [id, line = ""] = location.hash.slice(1).split("/").map(decodeURIComponent);
  if (walk?.solution.id !== id) {
    const turn = ++visit;
    walk = null;
    const page = await (id && id !== "new" ? solutionPage(id, turn) : setupPage());
    if (turn !== visit) return;
    fill(main, page);
    scrollTo(0, 0);
  }
  await walk?.go(line).catch((error) => (toast(error), walk?.go("")));
}

startPage(main, async () => {
  ({ bots } = await api("/v1/bots"));
  setup = new Setup(bots, await tableHand(), (id) => (location.hash = id));
  addEventListener("hashchange", () => open().catch(toast));
  await open();
});
