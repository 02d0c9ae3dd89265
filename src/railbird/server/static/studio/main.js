/** The persona studio: sliders on one side, and what they do on the other. */

import { action, confirmed, portrait, startPage } from "../bench/controls.js";
import { inTurn, pause, RETRY_MS } from "../bench/jobs.js";
import { parametersOf } from "../bench/parameters.js";
import { botName, deleteBot, saveAs, seat } from "../bench/saving.js";
import { plural, titled } from "../shared/words.js";
import { api, ApiError } from "../shared/api.js";
import { byId, download, el, fill, toast } from "../shared/dom.js";
import { Edits } from "./edits.js";
import { Measured } from "./measured.js";
import { Preview } from "./preview.js";
import { exportForGame } from "./shipping.js";
import { Sliders } from "./sliders.js";
import { chooseStart, listPersonas } from "./starts.js";

/** @typedef {import("../bench/words.js").Setting} Setting */
/** @typedef {import("./starts.js").Persona} Persona */

const FIRST = "wildfire";

class Studio {
  /** @param {Persona[]} personas */
  constructor(personas) {
    this.personas = personas;
    this.edits = new Edits();
    /** @type {Record<string, Setting>} */
    this.values = {};
    /** @type {Sliders | undefined} */
    this.sliders = undefined;
    this.tab = "taste";
    this.preview = new Preview(() => this.#refresh());
    this.measured = new Measured(personas.filter(({ kind }) => kind === "cast"));
    // They stay in place, since a press on one may itself end a typed change.
    this.badge = el("span", { class: "badge busy" });
    this.undo = action("undo all", () => (this.edits.undoAll(), this.#open()), "link");
    this.redo = action("", () => (this.edits.bringBack(), this.#open()), "link");
    this.status = el("span", { class: "row small" }, this.badge, this.undo, this.redo);
  }

  /** Take up the draft that this tab has kept, and then the persona that a link names. @param {string | null} linked */
  async start(linked) {
    /** @param {string} bot */
    const known = (bot) => this.personas.some(({ name }) => name === bot);
    if (linked && !known(linked)) toast(new Error(`There is no persona called ${linked}.`));
    const wanted = linked && known(linked) ? linked : "";
    if (!known(this.draft.bot)) {
      if (this.edits.count) toast(`${titled(this.draft.bot)} has been deleted, but you can bring back your changes.`);
      this.edits.undoAll();
      this.edits.moveTo(wanted || FIRST);
    } else if (wanted && !this.edits.count) this.edits.startFrom(wanted);
    await this.#open();
    if (wanted && this.edits.count) this.#leaveFor(wanted).catch(toast);
  }

  async #open() {
    const { description, groups } = await parametersOf(this.draft.bot);
    this.values = Object.fromEntries(groups.flatMap((group) => group.parameters.map(({ name, value }) => [name, value])));
    this.sliders = new Sliders(groups, this.tab, this.#change.bind(this), (tab) => {
      this.tab = tab;
      if (tab !== "skill") this.preview.open(tab === "postflop" ? "postflop" : "preflop");
    });
    const columns = el("div", { class: "studio" }, el("div", { class: "desk" }, this.sliders.node, this.preview.node), this.measured.node);
    fill(byId("main"), this.#masthead(this.draft.description ?? description), columns);
    this.#changed();
  }

  get draft() {
    return this.edits.draft;
  }

  get #isSaved() {
    return this.personas.some(({ name, kind }) => name === this.draft.bot && kind === "saved");
  }

  /** @param {string} description */
  #masthead(description) {
    const { bot } = this.draft;
    const about = el("input", { class: "about", value: description, maxlength: 300, placeholder: "Describe it", "aria-label": "Description" });
    about.addEventListener("input", () => (this.edits.describe(about.value), this.#showStatus()));
    const title = el("div", { class: "row" }, el("h1", {}, titled(bot)), action("Start from another", () => this.#choose(), "link small"), this.status);
    const buttons = [
      this.#isSaved && action("Delete", () => this.#delete(), "quiet"),
      action("Export TOML", async () => download(`${this.#suggestedName()}.toml`, await api("/v1/studio/toml", { body: this.draft }))),
      action("Export for a game", () => exportForGame(this.draft, this.edits.count ? this.#suggestedName() : bot, this.personas)),
      action("Save", () => this.#save("Save")),
      action("Seat it", async () => (!this.edits.count || (await this.#save("Save and seat"))) && seat(this.draft.bot, this.measured.game.value), "primary"),
    ];
    const identity = el("div", { class: "identity" }, portrait(bot, 56, true), el("div", {}, title, about));
    return el("header", { class: "masthead" }, identity, el("div", { class: "row actions" }, buttons));
  }

  /** @param {string} name @param {Setting | undefined} value */
  #change(name, value) {
    const ratings = this.edits.change(name, value);
    if (ratings) toast(`The preference took the place of ${plural(ratings, "rating")} of yours.`);
    this.#changed();
  }

  #changed() {
    this.#showStatus();
    this.sliders?.show(this.values, this.draft.changes);
    this.#refresh();
    this.measured.measure(this.draft);
  }

  #showStatus() {
    const { count, droppedCount } = this.edits;
    fill(this.badge, plural(count, "change"));
    const offer = `bring back ${droppedCount}`;
    if (this.redo.textContent !== offer) fill(this.redo, offer);
    this.badge.hidden = this.undo.hidden = !count;
    this.redo.hidden = !droppedCount;
  }

  /** @type {() => Promise<void>} */
  #refresh = inTurn(async (isStale) => {
    try {
      const shown = await api("/v1/studio/preview", { body: { ...this.draft, ...this.preview.asked } });
      this.preview.show(shown);
      if (!isStale()) this.sliders?.show((this.values = shown.values), this.draft.changes);
    } catch (error) {
      toast(error);
      if (error instanceof ApiError && !error.status) await pause(RETRY_MS), this.#refresh();
    }
  });

  #suggestedName() {
    return this.#isSaved ? this.draft.bot : botName(`my_${this.draft.bot}`);
  }

  async #choose() {
    const bot = await chooseStart(this.personas, this.draft.bot);
    if (bot) await this.#leaveFor(bot);
  }

  /** @param {string} bot */
  async #leaveFor(bot) {
    const text = `Those to ${titled(this.draft.bot)} have not been saved.`;
    if (this.edits.count && !(await confirmed("Drop your changes?", text, "Drop them"))) return;
    this.edits.startFrom(bot);
    await this.#open();
  }

  /** @param {string} verb */
  async #save(verb) {
    const owns = this.#isSaved ? this.draft.bot : undefined;
    const saving = { title: "Save this persona", verb, name: this.#suggestedName(), owns };
    const bot = await saveAs({ ...saving, path: "/v1/studio/personas", body: this.draft });
    if (!bot) return false;
    this.personas = await listPersonas();
    this.edits.moveTo(bot);
    await this.#open();
    toast(`Saved as ${bot}.`);
    return true;
  }

  async #delete() {
    if (!(await deleteBot(this.draft.bot, this.edits.count ? "Your unsaved changes go with it." : ""))) return;
    this.personas = await listPersonas();
    this.edits.startFrom(FIRST);
    await this.#open();
  }
}

startPage(byId("main"), async () => {
  const studio = new Studio(await listPersonas());
  const linked = new URLSearchParams(location.search).get("bot");
  history.replaceState(null, "", location.pathname);
  await studio.start(linked);
});
