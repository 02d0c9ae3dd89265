/** One hand, whole: in the table's replayer, and as text. It is open while the address names it. */

/** @import { Whole } from "./answers" */
import { action, segments } from "../bench/controls.js";
import { download, el, fill, toast } from "../shared/dom.js";
import { roomName } from "../shared/words.js";
import { ReplayDialog } from "../table/replay.js";
import { closeHand, go, here } from "./address.js";
import { askLibrary } from "./api.js";
import { deleteHand } from "./deleting.js";
import { listed } from "./hands.js";
import { stakesName } from "./words.js";

/** @type {HandDialog | null} */
let open = null;

/** Open, change or close the dialog, as the address says. */
export function showHand() {
  const id = Number(here().hand);
  if (!id) return open?.replayer.dialog.close();
  open ??= new HandDialog();
  if (open.id !== id) open.replayer.open(id);
}

class HandDialog {
  id = 0;
  #text = el("pre", { tabindex: 0 });
  #buttons = el("div", { class: "row" });

  constructor() {
    const forms = segments({ table: "Replay", text: "Text" }, "table", (form) => dialog.classList.toggle("as-text", form === "text"));
    this.replayer = new ReplayDialog((id) => this.#fetch(id), forms);
    const { dialog } = this.replayer;
    dialog.append(el("div", { class: "written" }, this.#buttons, this.#text));
    dialog.addEventListener("close", () => {
      open = null;
      closeHand();
    });
  }

  /** @param {number} id @returns {Promise<import("../table/replay.js").Opened>} */
  async #fetch(id) {
    this.id = id;
    const at = listed.findIndex((hand) => hand.id === id);
    if (Number(here().hand) !== id) go({ hand: id, place: listed[at]?.place }, "replace");
    /** @type {Whole} */
    const hand = await askLibrary(`/hands/${id}`, { place: here().place }).catch((error) => {
      this.replayer.dialog.close();
      throw error;
    });
    if (this.id === id) this.#write(hand);
    const [previous, next] = [at - 1, at + 1].map((other) => (at < 0 ? null : (listed[other]?.id ?? null)));
    const title = `${roomName(hand.room)} · ${stakesName(hand.stakes)}`;
    return { replay: hand.replay, title, chairs: hand.replay.bots.length, previous, next, address: { library: String(id) } };
  }

  /** @param {Whole} hand */
  #write({ id, text, phh }) {
    fill(this.#text, text);
    const remove = async () => (await deleteHand(id)) && this.replayer.dialog.close();
    fill(this.#buttons, action("Copy", () => this.#copy(), "primary"), action("Download PHH", () => download(`hand-${id}.phh`, phh)), action("Delete", remove, "quiet"));
  }

  /** A page on plain HTTP has no `navigator.clipboard`, unless it is on this machine. */
  #copy() {
    getSelection()?.selectAllChildren(this.#text);
    if (!document.execCommand("copy")) return toast("It is selected: copy it with your keyboard.");
    getSelection()?.removeAllRanges();
    toast("Copied");
  }
}
