/** The lab: the stored sweeps on one side; on the other one of them, a new one, or the saved bots. */

import { action, meter, note, startPage } from "../bench/controls.js";
import { api, ApiError } from "../shared/api.js";
import { byId, el, fill, toast } from "../shared/dom.js";
import { sweepForm } from "./form.js";
import { stateBadge } from "./outcome.js";
import { savedBots } from "./saved.js";
import { SweepView } from "./view.js";

/** @typedef {import("./view.js").Heading} Heading */

const POLL_MS = 1000;
const PATIENCE_MS = 15_000;

const shelf = el("nav", { class: "shelf", "aria-label": "Sweeps" });
const stage = el("div", { class: "stage" });
/** @type {Heading[]} */
let sweeps = [];
/** @type {SweepView | null} */
let view = null;
/** @type {import("./form.js").Spec | null} */
let copied = null;
let visit = 0;

const openId = () => location.hash.slice(1);

function showShelf() {
  const links = sweeps.map((sweep) => {
    const { id, state, bot, parameters, trials_done, trials_planned } = sweep;
    const title = el("b", { class: "ellipsis" }, bot ?? id);
    const about = el("span", { class: "row spread" }, el("small", { class: "ellipsis" }, parameters?.join(", ")), stateBadge(sweep));
    const progress = ["running", "stopped"].includes(state) && meter(trials_done / trials_planned, "Trials");
    return el("a", { href: `#${id}`, "aria-current": id === openId() && "page" }, title, about, progress);
  });
  const pages = Object.entries({ new: "+ New sweep", saved: "Saved bots" }).map(([id, text]) => el("a", { href: `#${id}`, class: id, "aria-current": id === openId() && "page" }, text));
  const items = [...pages, ...(links.length ? links : [note("Your sweeps will be listed here. They go on when you close the page.")])];
  // A link that is replaced between the press and the release loses the click.
  if (items.length === shelf.children.length && items.every((item, at) => item.isEqualNode(shelf.children[at]))) return;
  const focused = shelf.contains(document.activeElement) && [...shelf.children].indexOf(/** @type {Element} */ (document.activeElement));
  fill(shelf, items);
  if (focused !== false) /** @type {HTMLElement | undefined} */ (shelf.children[focused])?.focus();
}

/** Bring the list, and the sweep that is open, up to date. */
async function refresh() {
  const watched = view;
  const listed = api("/v1/sweeps", { signal: AbortSignal.timeout(PATIENCE_MS) });
  const [found, sweep] = await Promise.all([listed, watched && api(watched.address)]);
  sweeps = found.sweeps;
  showShelf();
  if (watched && watched === view) watched.show(sweep);
}

/** @param {Heading} sweep */
const mayRun = ({ state }) => state === "running" || state === "unknown";

/** Nothing is known to be running any more. @param {unknown} error */
function loseTouch(error) {
  // The sweep that is open has been deleted or damaged, and its page will say so.
  if (error instanceof ApiError && [404, 409].includes(error.status)) return open().catch(toast);
  const cause = error instanceof ApiError && error.status ? error.message : "The server does not answer.";
  const unknown = { state: "unknown", error: `${cause} This page goes on asking. Finished trials are kept.` };
  sweeps = sweeps.map((sweep) => (mayRun(sweep) ? { ...sweep, ...unknown } : sweep));
  showShelf();
  if (view && mayRun(view.sweep)) view.show({ ...view.sweep, ...unknown });
}

async function poll() {
  const busy = (view && mayRun(view.sweep)) || sweeps.some(mayRun);
  if (busy && !document.hidden) await refresh().catch(loseTouch);
  setTimeout(poll, POLL_MS);
}

async function open() {
  const turn = ++visit;
  view?.dispose();
  view = null;
  ({ sweeps } = await api("/v1/sweeps"));
  if (!openId()) history.replaceState(null, "", `#${sweeps[0]?.id ?? "new"}`);
  showShelf();
  const id = openId();
  const node = await (id === "new" ? sweepForm(copied, (id) => (location.hash = id)) : id === "saved" ? savedBots(open) : sweepPage(id, turn));
  copied = null;
  if (turn === visit) fill(stage, node), scrollTo(0, 0);
}

/** @param {string} id @param {number} turn */
async function sweepPage(id, turn) {
  const address = `/v1/sweeps/${encodeURIComponent(id)}`;
  const deleted = () => ((view = null), (location.hash = ""));
  try {
    const sweep = await api(address);
    if (turn !== visit) return null;
    view = new SweepView(sweep, { changed: refresh, deleted, copy: (spec) => ((copied = spec), (location.hash = "new")) });
    view.show(sweep);
    return view.node;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const remove = error.status === 409 && action("Delete it", () => api(address, { method: "DELETE" }).then(deleted), "danger");
    return el("div", { class: "panel empty" }, el("h2", {}, "This sweep cannot be shown"), el("p", {}, error.message), remove);
  }
}

addEventListener("hashchange", () => open().catch(toast));
startPage(byId("main"), async () => {
  await open();
  fill(byId("main"), el("div", { class: "lab" }, shelf, stage));
  poll();
});
