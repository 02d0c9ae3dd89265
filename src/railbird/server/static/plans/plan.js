/** One plan: its rules with their evidence and gains, what was left out, and how far to trust it. */

/** @import { Advice, Evidence, Gain, Plan } from "./answers" */
import { action, confirmed, field, note, panel, select } from "../bench/controls.js";
import { botName } from "../bench/saving.js";
import { estimate, sentence, signed } from "../bench/words.js";
import { startDrill } from "../drills/start.js";
import { readContents, whose } from "../library/whose.js";
import { comparison, trustLine } from "../profiles/clone.js";
import { api } from "../shared/api.js";
import { download, el, percent } from "../shared/dom.js";
import { count, plural, roomName } from "../shared/words.js";
import { SAMPLE_PLAYER, SAMPLE_ROOM, sampleNotice } from "../start/samples.js";
import { startPlan } from "./start.js";
import { faceOf, opponentName, seatsName, tableName } from "./words.js";

const SEATS = [2, 3, 4, 5, 6, 7, 8, 9];

/** @param {Plan} plan */
export async function planView(plan) {
  const { id, subject, clone, advice, left_out } = plan;
  const title = `A plan against ${opponentName(subject)}`;
  document.title = `${title} · Railbird`;
  const about = [tableName(plan), subject.name && roomName(subject.room ?? ""), clone && `from ${plural(clone.hands, "hand")}`].filter(Boolean).join(" · ");
  const counter = async () => download(`against_${botName(subject.bot ?? subject.name ?? `${subject.room} pool`) || "player"}.toml`, await api(`/v1/plans/${id}/toml`));
  const buttons = [action(clone ? "Play the clone" : "Play them", () => sitDown(plan)), advice.length > 0 && action("Drill the plan", () => drill(plan, advice), "primary")];
  const head = el("header", { class: "masthead" }, el("div", { class: "identity" }, faceOf(subject, 56), el("div", {}, el("h1", {}, title), el("p", { class: "muted" }, about))), el("div", { class: "row uses" }, buttons));
  const omitted = left_out.map(({ text, why }) => el("li", {}, text, el("small", { class: "muted" }, sentence(why))));
  const bot = el("p", { class: "muted small" }, "A bot file that plays the whole counter-strategy from its first hand, for matches and tables of your own.");
  const side = [
    trust(plan),
    anotherTable(plan),
    panel("The counter-strategy", null, bot, el("div", { class: "row spread" }, action("Download", counter), action("Delete the plan", () => deletePlan(id), "quiet"))),
  ];
  const rules = el("div", { class: "stack" }, summary(plan), advice.map((one, place) => rule(plan, one, place)), omitted.length > 0 && panel("Left out", null, el("ul", { class: "left-out" }, omitted)));
  return [head, sampleNotice(subject.room), el("div", { class: "plan" }, rules, el("div", { class: "stack" }, side))];
}

/** @param {Plan} plan */
function summary({ advice, together, deals, clone, scope }) {
  if (!advice.length) return el("div", { class: "panel empty" }, el("h2", {}, "No rule clearly gains"), el("p", {}, "Play your soundest game against them. More of their hands may yet show a habit to lean on."));
  const words = `from following ${["this rule", "both rules"][advice.length - 1] ?? `all ${advice.length} rules`}. Measured on ${count(deals)} fresh deals against ${clone ? "the clone" : "the bot"}.`;
  return el("div", { class: "together" }, el("p", {}, el("b", { class: isClear(together) && "good" }, `${estimate(together.bb_per_100, together.ci95)}\u00a0bb/100 `), words), note(scope));
}

/** @param {Plan} plan @param {Advice} advice @param {number} place */
function rule(plan, advice, place) {
  const words = el("div", { class: "what" }, el("b", {}, advice.text), evidence(advice.evidence), note(`If they play soundly after all: ${estimate(advice.against_sound.bb_per_100, advice.against_sound.ci95)}\u00a0bb/100.`));
  return el("article", { class: "panel rule" }, el("span", { class: "rank" }, place + 1), words, gain(advice), action("Drill it", () => drill(plan, [advice])));
}

/** @param {Gain} gain */
const isClear = ({ bb_per_100, ci95 }) => bb_per_100 > (ci95 ?? 0);

/** @param {Gain} gain */
function gain({ bb_per_100, ci95 }) {
  const [clear, margin] = [isClear({ bb_per_100, ci95 }), ci95 === null ? "" : `±\u00a0${ci95.toFixed(1)} `];
  return el("div", { class: "gain" }, el("b", { class: clear && "good" }, signed(bb_per_100)), el("small", { class: "muted" }, `${margin}bb/100`), !clear && el("small", { class: "muted" }, "may be luck"));
}

/** @param {Evidence} evidence */
function evidence({ text, rate, sound_rate }) {
  /** @param {string} label @param {number | null} share */
  const bar = (label, share) => share !== null && el("div", { class: "rate", style: { "--share": share } }, el("span", {}, label), el("i"), el("span", {}, percent(share)));
  return el("div", { class: "evidence" }, el("p", { class: "small muted" }, text), bar("They", rate), bar("Sound play", sound_rate));
}

/** @param {Plan} plan */
function trust({ clone, real_hands }) {
  const caveat = note("A clone keeps their habits and never adjusts, so expect less from the real player, who may.");
  if (clone) return panel("How far to trust it", null, trustLine(clone), caveat, el("details", { class: "clone" }, el("summary", { class: "small muted" }, "The clone beside the player"), comparison(clone)));
  return panel("How far to trust it", null, real_hands ? [el("p", { class: "small" }, `This bot was cloned from ${plural(real_hands, "real hand")}.`), caveat] : el("p", { class: "small" }, "The gains were measured against this very bot."));
}

/** @param {Plan} plan */
function anotherTable({ subject, seats, stack }) {
  const menu = select(Object.fromEntries([...new Set([...SEATS, seats])].map((size) => [size, seatsName(size)])), String(seats));
  const depth = el("input", { type: "number", min: 10, max: 500, required: true, value: stack });
  const again = action("Plan again", () => depth.reportValidity() && startPlan({ ...subject, seats: Number(menu.value), stack: depth.valueAsNumber }));
  return panel("Another table", null, el("div", { class: "fields" }, field("Seats", menu), field("Stacks, bb", depth), again));
}

/** Its name among the saved bots. @param {Plan} plan @returns {Promise<string>} */
const opponentOf = async ({ id }) => (await api(`/v1/plans/${id}/opponent`, { method: "POST" })).bot;

/** @param {Plan} plan @param {Advice[]} advice */
async function drill(plan, advice) {
  const { subject, seats, stack } = plan;
  const rake = plan.rake ? { share: plan.rake, cap_bb: plan.rake_cap } : null;
  // Practice on the samples is kept apart too, and goes when they do.
  const player = subject.room === SAMPLE_ROOM ? SAMPLE_PLAYER : (await whose(await readContents()))?.player;
  await startDrill({ player, opponent: await opponentOf(plan), seats, stack, rake, kinds: advice.map(({ rule, text }) => ({ rule, text })) });
}

/** At the plan's own table. @param {Plan} plan */
async function sitDown(plan) {
  const seats = Array(plan.seats - 1).fill(["seat", await opponentOf(plan)]);
  location.assign(`./?${new URLSearchParams([...seats, ["stack", String(plan.stack)]])}`);
}

/** @param {string} id */
export async function deletePlan(id) {
  if (!(await confirmed("Delete this plan?", "Its drills stay, and so does a clone that you have drilled or played against.", "Delete"))) return;
  await api(`/v1/plans/${encodeURIComponent(id)}`, { method: "DELETE" });
  location.replace("plans");
}
