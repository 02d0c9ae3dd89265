/** An answer's grade: what it gave up, every option's value, the reason, the rule and the range. */

/** @import { Graded, Spot } from "./answers" */
import { cards } from "../shared/cards.js";
import { el, percent } from "../shared/dom.js";
import { RangeGrid, classOf } from "../shared/grid.js";
import { motive } from "../shared/words.js";
import { blinds, choiceName, opponentName, worth } from "./words.js";

const METHODS = { solver: "From the solver", charts: "From the solved charts", sampled: "Estimated by playing the hand out" };

/** @param {Spot} spot @param {Graded} graded */
export function gradeOf(spot, graded) {
  const { rule, options, best, choice } = graded;
  const shown = options[choice].verdict === "best" && options[choice].reason ? choice : best;
  const reason = options[shown].reason && `The best play ${motive(options[shown].reason)}.`;
  return [
    verdict(spot, graded),
    reason && el("p", { class: "why" }, reason),
    rule && el("p", { class: "rule" }, el("b", {}, rule.option !== null ? "Your plan: " : "This rule does not apply here: "), rule.text),
    values(spot, graded),
    ...graded.ranges.map((range) => rangeOf(spot, range)),
    !rule && el("p", { class: "note" }, `Practice for: ${graded.kind}`),
  ];
}

/** @param {Spot} spot @param {Graded} graded */
function verdict(spot, { options, choice, best, drill, rule }) {
  const { verdict, cost_bb, error } = options[choice];
  const [played, better] = [choice, best].map((at) => choiceName(spot.options[at]));
  const said = {
    best: ["Right", choice === best ? `${played} is the best play.` : `${played} is as good as any.`],
    close: [rule?.option === choice ? "Right, by the plan" : "Close enough", `${played} is within the margin of the best play, ${better}.`],
    miss: [`${blinds(cost_bb)} bb lost`, `You chose ${played}. Best: ${better}.`],
  }[verdict];
  const only = verdict === "miss" && error === "opponent" && drill.opponent && ` It is how ${opponentName(drill)} plays that makes it costly.`;
  return el("div", { class: `verdict ${verdict}` }, el("h2", {}, said[0]), el("p", {}, said[1], only));
}

/** @param {Spot} spot @param {Graded} graded */
function values(spot, { options, choice, method, drill, rule }) {
  const withSound = Boolean(drill.opponent) && options.some((option) => option.sound_bb !== null);
  const rows = options.map(({ value_bb, sound_bb, ci95, chance, verdict }, at) =>
    el(
      "tr",
      { class: verdict, "aria-current": at === choice && "true" },
      el("td", {}, choiceName(spot.options[at]), at === choice && el("span", { class: "badge" }, "you"), at === rule?.option && el("span", { class: "badge" }, "plan")),
      el("td", {}, el("b", {}, worth(value_bb)), Boolean(ci95) && el("small", { class: "muted" }, ` ±${blinds(ci95 ?? 0)}`)),
      withSound && el("td", { class: "muted" }, sound_bb === null ? "–" : worth(sound_bb)),
      el("td", { class: "muted" }, chance < 0.005 ? "–" : percent(chance)),
    ),
  );
  const heads = ["Option", "Value", withSound && "Vs sound", "Played"].map((head) => head && el("th", {}, head));
  const key = `${METHODS[method]}, in big blinds above folding. “Played” is how often the best strategy does it.`;
  return el("div", { class: "values" }, el("table", {}, el("thead", {}, el("tr", {}, heads)), el("tbody", {}, rows)), el("p", { class: "note" }, key));
}

/** @param {Spot} spot @param {Graded["ranges"][number]} range */
function rangeOf({ hand }, { seat, grid, width, hole }) {
  const title = `${hand.players[seat].name}’s range`;
  return el(
    "section",
    { class: "their-range stack" },
    el("h3", {}, `${title}: about ${percent(width)} of hands`),
    new RangeGrid(title).show(grid, { mark: classOf(hole) }).node,
    el("p", { class: "note" }, "This time ", cards(hole), ", which is ringed. The grade is against the whole range."),
  );
}
