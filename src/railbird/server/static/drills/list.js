/** The drills to go on with, and where to start one. */

/** @import { Bot } from "../table/protocol" */
/** @import { Listed } from "./answers" */
import { action, confirmed, field, panel, select } from "../bench/controls.js";
import { api } from "../shared/api.js";
import { avatar } from "../shared/avatar.js";
import { el, fill } from "../shared/dom.js";
import { plural, titled } from "../shared/words.js";
import { startDrill } from "./start.js";
import { drillName, lostEach, rightShare, tableName } from "./words.js";

const SOUND = "Solved play, with no habit to lean on.";

/** @param {HTMLElement} main */
export async function showList(main) {
  /** @type {[{drills: Listed[]}, {bots: Bot[]}]} */
  const [{ drills }, { bots }] = await Promise.all([api("/v1/drills"), api("/v1/bots")]);
  const clear = async () => {
    if (!(await confirmed("Delete every drill?", "Their progress goes with them. Your hands stay. It cannot be undone.", "Delete"))) return;
    await api("/v1/drills", { method: "DELETE" });
    await showList(main);
  };
  const lead = "One decision at a time, graded at once by the big blinds that it gives up.";
  fill(
    main,
    el("header", { class: "masthead" }, el("div", {}, el("h1", {}, "Drills"), el("p", { class: "muted" }, lead))),
    drills.length > 0 && panel("Go on", action("Delete all", clear, "quiet"), el("div", { class: "drills" }, drills.map(entry))),
    el("div", { class: "columns" }, whereToStart(), everyday(bots)),
  );
}

/** @param {Listed} drill */
function entry(drill) {
  const { id, recent, answers, kinds, opponent } = drill;
  const score = `${plural(answers, "spot")} · lately ${rightShare(recent)} right, ${lostEach(recent)} lost a spot`;
  return el(
    "article",
    { class: "drill" },
    avatar(opponent ?? "best", { bot: opponent ?? "best" }),
    el(
      "div",
      {},
      el("b", {}, drillName(drill)),
      el("p", { class: "note ellipsis" }, kinds.map((kind) => kind.title).join(" · ")),
      el("p", { class: "note" }, tableName(drill)),
      el("p", { class: "small" }, answers ? score : "Not begun"),
    ),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button", href: `drills?drill=${id}&view=progress` }, "Progress"),
      el("a", { class: "button primary", href: `drills?drill=${id}` }, "Practise"),
    ),
  );
}

function whereToStart() {
  /** @param {string} href @param {string} title @param {string} text */
  const way = (href, title, text) => el("a", { class: "button pick", href }, el("span", {}, el("b", {}, title), el("span", { class: "note" }, text)));
  return panel(
    "Drill your own game",
    null,
    way("review", "Your leaks", "Review your hands, and drill the errors that cost you the most."),
    way("plans", "A plan against a regular", "Make a plan from a player’s hands, and drill its rules against their clone."),
  );
}

/** @param {Bot[]} bots */
function everyday(bots) {
  const offered = bots.filter((bot) => bot.games.includes("holdem"));
  /** @param {string} label @param {Bot["kind"]} kind */
  const group = (label, kind) => {
    const options = offered.filter((bot) => bot.kind === kind).map(({ name }) => el("option", { value: name }, titled(name)));
    return options.length > 0 && el("optgroup", { label }, options);
  };
  const about = el("div", { class: "identity" });
  const describe = () => {
    const name = opponent.value || "best";
    fill(about, avatar(name, { bot: name }), el("div", { class: "note" }, offered.find((bot) => bot.name === opponent.value)?.description ?? SOUND));
  };
  const choices = [group("The cast", "cast"), group("Yours", "saved"), group("Styles", "style"), el("option", { value: "" }, "Sound play")];
  const opponent = el("select", { onchange: describe }, choices);
  const seats = select({ 2: "Heads-up", 6: "6 seats", 9: "9 seats" }, "6");
  const stack = select({ 20: "20 bb", 40: "40 bb", 100: "100 bb", 200: "200 bb" }, "100");
  describe();
  const start = () => startDrill({ opponent: opponent.value, seats: Number(seats.value), stack: Number(stack.value) });
  return panel(
    "Everyday spots",
    null,
    el("p", { class: "muted" }, "From the first raise to the river, against a character of your choice. It needs no hands of yours."),
    el("div", { class: "fields" }, field("Opponent", opponent), field("Table", seats), field("Stacks", stack)),
    about,
    action("Start", start, "primary"),
  );
}
