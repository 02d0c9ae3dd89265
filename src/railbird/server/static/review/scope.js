/** Which of a player's hands to review: the latest, a day's, a source's or all. It lies in the address. */

/** @import { Sessions } from "./answers" */
/** @import { Query } from "../library/api.js" */
import { field } from "../bench/controls.js";
import { conditions, go, here, without } from "../library/address.js";
import { queryOf } from "../library/api.js";
import { el } from "../shared/dom.js";
import { count, plural } from "../shared/words.js";

/** Unless more are asked for, so that a large library does not keep a first visit waiting. */
const USUAL = 5000;
const LATEST = [200, 1000, USUAL];

/** These would seldom hold for another player. */
export const FRESH_SCOPE = { view: null, last: null, since: null, until: null };

/** The conditions, but for whose hands they are. @param {Sessions} sessions @returns {Query} */
export function scopeOf({ hands }) {
  const given = { ...conditions(), player: undefined, room: undefined };
  return String(queryOf(given)) || here().view === "all" || hands <= USUAL ? given : { last: USUAL };
}

/** @param {Sessions} sessions */
export function scopeMenu(sessions) {
  const { hands, days, sources } = sessions;
  /** @param {Query} scope */
  const keyOf = (scope) => {
    const query = queryOf(scope);
    query.sort();
    return String(query);
  };
  /** @param {Query} scope @param {string} label */
  const option = (scope, label) => el("option", { value: keyOf(scope) }, label);
  /** @param {string} label @param {HTMLElement[]} options */
  const group = (label, options) => options.length > 0 && el("optgroup", { label }, options);
  const menu = el(
    "select",
    { onchange: () => go({ ...without("player", "room"), view: menu.value ? null : "all", ...Object.fromEntries(new URLSearchParams(menu.value)) }) },
    option({}, `All ${plural(hands, "hand")}`),
    LATEST.filter((last) => last < hands).map((last) => option({ last }, `The latest ${count(last)}`)),
    group("A day", days.map(({ date, hands }) => option({ since: date, until: date }, `${date} · ${plural(hands, "hand")}`))),
    group("A file or a table", sources.map(({ id, name, kind, hands }) => option({ source: id }, `${kind === "table" ? name : name.replace(/.*[\\/]/, "")} · ${plural(hands, "hand")}`))),
  );
  const scope = scopeOf(sessions);
  if (![...menu.options].some(({ value }) => value === keyOf(scope))) menu.append(option(scope, [...queryOf(scope)].map((pair) => pair.join(" ").replace("_", " ")).join(", ")));
  menu.value = keyOf(scope);
  return field("Hands to review", menu);
}
