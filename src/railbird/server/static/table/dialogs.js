/** The room's small dialogs. */

/** @import { Bot, Game, Table } from "./protocol" */
import { field } from "../bench/controls.js";
import { el, toast } from "../shared/dom.js";
import { Gallery } from "./gallery.js";
import { keep, kept } from "./kept.js";
import { invitation } from "./link.js";
import { sheet } from "./widgets.js";

const KEYS = [
  ["F", "Fold, or check if that is free"],
  ["C", "Check or call"],
  ["R", "Bet or raise"],
  ["← →", "The next size on the menu"],
  ["↑ ↓", "One big blind more or less"],
  ["0–9", "Type a size, then Enter"],
  ["A", "The largest size"],
  ["H", "Hint"],
  ["S", "Statistics on or off"],
  ["B", "Chips or big blinds"],
  ["L", "Replay the last hand"],
  ["P", "Pause"],
];

export function showKeys() {
  const rows = KEYS.flatMap(([key, meaning]) => [el("dt", {}, el("kbd", {}, key)), el("dd", {}, meaning)]);
  sheet("keys", "Keyboard", el("dl", {}, rows));
}

/** @param {(name: string) => void} onsit */
export function askName(onsit) {
  const name = el("input", { id: "name", required: true, maxlength: 24, autocomplete: "nickname", value: kept.name });
  const onsubmit = () => {
    keep({ name: name.value });
    onsit(name.value);
  };
  const note = el("p", { class: "muted small" }, "The bots remember how you play under this name.");
  const sit = el("button", { id: "sit", class: "primary" }, "Sit down");
  sheet("", "Take a seat", el("form", { class: "stack", method: "dialog", onsubmit }, field("Your name", name), note, sit));
  name.focus();
}

/** @param {Table} table */
export function showInvitation(table) {
  const link = el("input", { id: "invitation", readonly: true, "aria-label": "Link", value: invitation(table.id) });
  const onclick = async () => {
    link.select();
    // A page that came over plain HTTP from another machine has no `navigator.clipboard`.
    const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    toast(copied || document.execCommand("copy") ? "The link is copied." : "Copy the selected link.");
  };
  const full = table.host && !table.tournament?.started ? "To free a seat, pick a player and remove them." : "No seat is free.";
  const seats = table.chairs.includes(null) ? "They can also take a free seat." : full;
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const reach = ["This address works only on this computer. For others, start the server with ", el("code", {}, "--host 0.0.0.0 --token …"), " and open it by its network address."];
  sheet(
    "invitation",
    "Invite a friend",
    el("p", { class: "muted" }, `Anyone with this link can watch. ${seats}`),
    el("div", { class: "row" }, link, el("button", { class: "primary", onclick }, "Copy")),
    isLocal && el("p", { class: "muted small" }, reach),
    el("h3", {}, "Or seat your own bot"),
    el("pre", {}, `railbird connect my_bot.py:act "${link.value}"`),
  );
}

/** @param {Bot[]} bots @param {Game} game @param {(bot: string) => void} onpick */
export function askBot(bots, game, onpick) {
  const gallery = new Gallery(bots, (bot) => {
    dialog.close();
    onpick(bot);
  });
  gallery.show(game, []);
  const dialog = sheet("picker", "Add an opponent", gallery.tabs, gallery.grid);
}

/** @param {string} title @param {([string, () => unknown] | false | null | undefined)[]} items */
export function showMenu(title, items) {
  const buttons = items.map((item) => {
    if (!item) return null;
    const onclick = () => {
      dialog.close();
      item[1]();
    };
    return el("button", { onclick }, item[0]);
  });
  const dialog = sheet("menu", title, el("div", { class: "items" }, buttons));
}
