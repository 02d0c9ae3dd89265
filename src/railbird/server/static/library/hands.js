/** The hands that match, a page at a time. */

/** @import { Listed } from "./answers" */
import { action, panel, segments } from "../bench/controls.js";
import { cards } from "../shared/cards.js";
import { el } from "../shared/dom.js";
import { count, money, plural, roomName } from "../shared/words.js";
import { conditions, go, here, link } from "./address.js";
import { askLibrary } from "./api.js";
import { deleteMatches } from "./deleting.js";
import { bigBlinds, POTS, signedBigBlinds, signedMoney, stakesName, tinted } from "./words.js";

const PAGE = 50;
const ORDERS = { newest: "Newest", oldest: "Oldest", pot: "Largest pot", won: "Most won", lost: "Most lost" };
const HEADINGS = { when: "When", who: "Seat", held: "Cards", dealt: "Board", played: "Line", size: "Pot", net: "Result" };

/** Those on show, so that an open hand can lead to its neighbours. @type {Listed[]} */
export let listed = [];

export async function handsView() {
  const { order = "newest", player, room } = here();
  const wanted = conditions();
  const page = Math.max(1, Math.floor(Number(here().page)) || 1);
  /** @type {{total: number, hands: Listed[]}} */
  const { total, hands } = await askLibrary("/hands", { ...wanted, order, limit: PAGE, offset: PAGE * (page - 1) });
  return () => {
    listed = hands;
    if (!total) return [el("div", { class: "panel empty" }, "No hand matches these filters.")];
    const pages = Math.ceil(total / PAGE);
    if (page > pages) queueMicrotask(() => go({ page: pages }, "replace"));
    /** @param {number} to @param {string} label */
    const turn = (to, label) => el("button", { disabled: to < 1 || to > pages, onclick: () => (go({ page: to }), scrollTo(0, 0)) }, label);
    const pager = pages > 1 || page > 1 ? [turn(Math.min(page - 1, pages), "Previous"), el("span", { class: "muted small" }, `Page ${count(page)} of ${count(pages)}`), turn(page + 1, "Next")] : [];
    const remove = action(total > 1 ? `Delete these ${count(total)} hands` : "Delete this hand", () => deleteMatches(total, wanted), "quiet");
    const head = el("div", { class: "hand head", "aria-hidden": "true" }, Object.entries(HEADINGS).map(([part, text]) => el("span", { class: part }, text)));
    const rows = el("div", { class: "hands" }, head, hands.map((hand) => row(hand, !player, !room)));
    return [panel(plural(total, "hand"), [flopped(), segments(ORDERS, order, (order) => go({ order }))], rows, el("div", { class: "row spread" }, el("div", { class: "row" }, pager), remove))];
  };
}

/** Most hands are folds before the flop, and the largest pots are mostly other people's. */
function flopped() {
  const could = here().could?.split(",") ?? [];
  const others = could.filter((key) => key !== "wtsd");
  const box = el("input", { type: "checkbox", checked: could.includes("wtsd"), onchange: () => go({ could: (box.checked ? [...others, "wtsd"] : others).join(",") }) });
  return el("label", { class: "flopped" }, box, "Saw the flop");
}

/** @param {Listed} hand @param {boolean} named Say whose side it is. @param {boolean} placed Say which room. */
function row(hand, named, placed) {
  const { currency, net, net_bb } = hand;
  /** @param {keyof typeof HEADINGS} part @param {string | Node} first @param {string | false} [second] */
  const cell = (part, first, second) => el("span", { class: part }, el("span", { class: "ellipsis" }, first), second && el("small", { class: "ellipsis" }, second));
  return link(
    { hand: hand.id, place: hand.place },
    { class: "hand" },
    cell("when", hand.time?.slice(0, 16).replace("T", " ") ?? "Undated", [placed && roomName(hand.room), stakesName(hand.stakes)].filter(Boolean).join(" · ")),
    cell("who", hand.seat, named && hand.player),
    cell("held", hand.cards ? cards(hand.cards) : "–"),
    cell("dealt", cards(hand.board)),
    cell("played", el("code", {}, hand.line || "–"), POTS[hand.pot_kind]),
    cell("size", money(hand.pot, currency), bigBlinds(hand.pot_bb)),
    net === null || net_bb === null ? cell("net", "Unknown") : cell("net", tinted(signedMoney(net, currency)), signedBigBlinds(net_bb)),
  );
}
