/** A page's whole state lies in its address, so that Back, a reload and links all work. */

/** @import { Query } from "./api.js" */
/** @import { Child } from "../shared/dom.js" */
import { el } from "../shared/dom.js";
import { queryOf } from "./api.js";

/** These say how to show the hands. Every other key is a condition, and goes to the server as it is. */
const DISPLAY = ["view", "account", "unit", "by", "split", "order", "page", "hand", "place", "step"];
const NO_HAND = { hand: null, place: null, step: null };

/** @returns {Record<string, string | undefined>} */
export function here() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

export function conditions() {
  return Object.fromEntries([...new URLSearchParams(location.search)].filter(([key, value]) => value && !DISPLAY.includes(key)));
}

/** The changes that drop every condition but these. @param {string[]} kept @returns {Query} */
export function without(...kept) {
  return Object.fromEntries(Object.keys(conditions()).flatMap((key) => (kept.includes(key) ? [] : [[key, null]])));
}

/** Any change but a hand's opening closes the hand, and leads back to the first page. @param {Query} changes */
function hrefOf(changes) {
  return `?${queryOf({ ...here(), ...(!("hand" in changes) && { page: null, ...NO_HAND }), ...changes })}`;
}

/** The page draws itself on `popstate`. @param {Query} changes Null drops a key. @param {"push" | "replace"} [how] */
export function go(changes, how = "push") {
  if (how === "push") history.pushState({ followed: true }, "", hrefOf(changes));
  else history.replaceState(history.state, "", hrefOf(changes));
  dispatchEvent(new PopStateEvent("popstate"));
}

/** For a hand's dialog that has closed. Back must not open it again, nor closing it leave the page. */
export function closeHand() {
  if (!here().hand) return;
  if (history.state?.followed) history.back();
  else go(NO_HAND, "replace");
}

/** A real link, so that it can be copied or opened in a tab. @param {Query} changes @param {Record<string, any>} props @param {(Child | Child[])[]} children */
export function link(changes, props, ...children) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.stopPropagation();
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  };
  return el("a", { href: hrefOf(changes), onclick, ...props }, ...children);
}
