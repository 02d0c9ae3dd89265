/** The Start page: three ways to begin, and then the steps from hands to practice. */

/** @import { Chosen } from "../shared/player.js" */
import { action, note, startPage } from "../bench/controls.js";
import { queryOf } from "../library/api.js";
import { openPicker } from "../library/picker.js";
import { readContents, whose, whoseButton } from "../library/whose.js";
import { Adding } from "../profiles/adding.js";
import { RunningJobs } from "../profiles/running.js";
import { byId, el, fill, toast } from "../shared/dom.js";
import { plural, roomName } from "../shared/words.js";
import { deleteSamplesButton, playSamples, SAMPLE_ROOM } from "./samples.js";

const STEPS = [
  ["library", "See your results", "What you won and where, with every hand to replay."],
  ["review", "Find your leaks", "The habits that cost you most, and the decisions behind them."],
  ["plans", "Plan against a regular", "A few rules that beat them, tested against their clone."],
  ["drills", "Drill it", "Those spots again, each graded at once, until they stick."],
];

const main = byId("main");
const [adding, running] = [new Adding(main, added), new RunningJobs(load)];

async function added() {
  history.replaceState(null, "", location.pathname);
  await load();
}

/** @returns {Promise<void>} */
async function load() {
  await running.find();
  const everything = await readContents();
  const chosen = await whose(everything);
  const hasSamples = everything.games.some(({ room }) => room === SAMPLE_ROOM);
  const lead = "Railbird reads your hands, shows what your habits cost, and lets you practise against copies of the people you play.";
  const head = el("header", { class: "stack welcome" }, el("h1", {}, "From your hands to a better game"), el("p", { class: "muted" }, lead));
  const drop = adding.invitation("A folder, files or a zip archive. They go no further than this server.");
  const ways = el("div", { class: "ways" }, drop, samples(hasSamples, !everything.hands), way("Sit down and play", "Against characters with habits of their own. Then review the session.", el("a", { class: "button", href: "./" }, "Take a seat")));
  if (!everything.hands) return fill(main, head, running.node, ways, steps(null));
  const who = chosen && whoseButton(chosen.player, `${roomName(chosen.room)} · ${plural(chosen.hands, "hand")}`, true, () => openPicker(everything, { pools: false }));
  const you = el("div", { class: "you" }, who ? [el("h2", {}, "You are"), who, note("Not you? Press the name to choose.")] : note("Every seat in these hands is anonymous, so they can be studied only as a room's pool."));
  fill(main, head, running.node, you, steps(chosen ?? {}), ways);
}

/** @param {string} title @param {string} text @param {HTMLElement} button */
function way(title, text, button) {
  return el("section", { class: "panel stack way" }, el("h2", {}, title), el("p", { class: "muted" }, text), el("div", {}, button));
}

/** @param {boolean} areHere @param {boolean} isEmpty The library. */
function samples(areHere, isEmpty) {
  if (areHere) return way("The sample hands", "They are in the library, in a room of their own, and count in nobody else's results.", deleteSamplesButton());
  return way(isEmpty ? "No hands yet?" : "Sample hands", "Railbird plays some in a few seconds: a player with leaks to find, among five regulars.", action("Try sample hands", trySamples, isEmpty ? "primary" : ""));
}

async function trySamples() {
  if (!(await playSamples(main).catch(toast))) await load();
}

/** They lead somewhere once there are hands. @param {Partial<Chosen> | null} chosen */
function steps(chosen) {
  const items = STEPS.map(([page, title, text]) => {
    const words = [el("b", {}, title), el("span", { class: "muted" }, text)];
    const query = page === "drills" ? "" : `?${queryOf({ player: chosen?.player, room: chosen?.room })}`;
    return el("li", {}, chosen ? el("a", { class: "button", href: page + query }, words) : el("div", {}, words));
  });
  return el("ol", { class: "path" }, items);
}

addEventListener("popstate", () => load().catch(toast));
addEventListener("pageshow", ({ persisted }) => persisted && load().catch(toast));
startPage(main, async () => {
  if (location.hash !== "#samples") return load();
  history.replaceState(null, "", location.pathname);
  await trySamples();
});
