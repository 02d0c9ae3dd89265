/** The ways to add hands on a page: its buttons, a drop anywhere, and the invitation while it has none. */

import { action, note } from "../bench/controls.js";
import { cards } from "../shared/cards.js";
import { el, toast } from "../shared/dom.js";
import { forgetSamples } from "../start/samples.js";
import { droppedFiles, pickedFiles, upload } from "./upload.js";

const ROOMS = "PokerStars, GGPoker, WPN, Ignition, iPoker, Winamax, 888poker, PartyPoker, CoinPoker, ClubGG, PokerNow, Open Hand History and PHH, loose or zipped.";

/** For a page that has no hands to show. */
export const otherWays = () => note("Or ", el("a", { href: "start#samples" }, "try sample hands"), ", or ", el("a", { href: "./" }, "play a few hands"), ".");

export class Adding {
  #files = this.#picker({ id: "files" });
  #folder = this.#picker({ webkitdirectory: true });

  /** @param {HTMLElement} main @param {() => Promise<void>} added Called after each upload. */
  constructor(main, added) {
    this.added = added;
    main.after(this.#files, this.#folder);
    addEventListener("dragover", (event) => {
      event.preventDefault();
      main.classList.toggle("dragging", event.dataTransfer?.types.includes("Files"));
    });
    addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || main.classList.remove("dragging"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      main.classList.remove("dragging");
      if (event.dataTransfer) droppedFiles(event.dataTransfer).then((files) => this.#add(files), toast);
    });
  }

  buttons() {
    return [action("Add a folder", () => this.#folder.click(), "folder"), action("Add hands", () => this.#files.click(), "primary")];
  }

  /** @param {string} promise What the page does with them. @param {HTMLElement[]} more */
  invitation(promise, ...more) {
    const parts = [el("h2", {}, "Drop your hand histories here"), el("p", {}, promise), el("div", { class: "row" }, this.buttons()), note(ROOMS)];
    return el("div", { class: "panel empty drop" }, cards("AsKhQdJc"), parts, more);
  }

  /** @param {object} props */
  #picker(props) {
    const input = el("input", { type: "file", multiple: true, hidden: true, ...props });
    input.addEventListener("change", () => {
      this.#add(pickedFiles(input.files ?? []));
      input.value = "";
    });
    return input;
  }

  /** @param {import("./upload.js").Chosen[]} files */
  async #add(files) {
    if (!files.length) return;
    await upload(files);
    forgetSamples();
    await this.added().catch(toast);
  }
}
