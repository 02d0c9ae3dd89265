/** The persona studio: sliders on one side, and what they do on the other. */

import { action, confirmed, portrait, startPage } from "../bench/controls.js";
import { parametersOf } from "../bench/parameters.js";
import { botName, saveAs, seat } from "../bench/saving.js";
import { plural, titled } from "../shared/words.js";
import { api } from "../shared/api.js";
import { byId, download, el, fill, toast } from "../shared/dom.js";
import { Measured } from "./measured.js";
import { Preview } from "./preview.js";
import { Sliders } from "./sliders.js";
import { chooseStart, listPersonas } from "./starts.js";

/** @typedef {import("../bench/words.js").Setting} Setting */
/** @typedef {import("./starts.js").Persona} Persona */
/** @typedef {{bot: string, changes: Record<string, Setting>, description?: string}} Draft */

const KEPT = "railbird.studio";
const FIRST = "wildfire";

class Studio {
  /** @param {Persona[]} personas */
  constructor(personas) {
    this.personas = personas;
    /** @type {Draft} */
    this.draft = { bot: FIRST, changes: {} };
    /** @type {Record<string, Setting>} */
    this.values = {};
    /** @type {Sliders | undefined} */
    this.sliders = undefined;
    this.tab = "taste";
    this.asking = this.behind = false;
    this.preview = new Preview(() => this.#refresh());
    this.measured = new Measured(personas.filter(({ kind }) => kind === "cast"));
    this.status = el("span", { class: "row small" });
  }

  /** @param {Draft} draft */
  async open(draft) {
    const { description, groups } = await parametersOf(draft.bot);
    this.draft = draft;
    this.values = Object.fromEntries(groups.flatMap((group) => group.parameters.map(({ name, value }) => [name, value])));
    this.sliders = new Sliders(groups, this.tab, this.#change.bind(this), (tab) => {
      this.tab = tab;
      if (tab !== "skill") this.preview.open(tab === "postflop" ? "postflop" : "preflop");
    });
    const columns = el("div", { class: "studio" }, el("div", { class: "desk" }, this.sliders.node, this.preview.node), this.measured.node);
    fill(byId("main"), this.#masthead(draft.description ?? description), columns);
    this.#changed();
  }

  get #isSaved() {
    return this.personas.some(({ name, kind }) => name === this.draft.bot && kind === "saved");
  }

  get #edits() {
    return Object.keys(this.draft.changes).length + Number("description" in this.draft);
  }

  /** @param {string} description */
  #masthead(description) {
    const { bot } = this.draft;
    const about = el("input", { class: "about", value: description, maxlength: 300, placeholder: "Describe it", "aria-label": "Description" });
    about.addEventListener("input", () => ((this.draft.description = about.value), this.#keep()));
    const title = el("div", { class: "row" }, el("h1", {}, titled(bot)), action("Start from another", () => this.#choose(), "link small"), this.status);
    const buttons = [
      this.#isSaved && action("Delete", () => this.#delete(), "quiet"),
      action("Export TOML", async () => download(`${this.#suggestedName()}.toml`, await api("/v1/studio/toml", { body: this.draft }))),
      action("Save", () => this.#save("Save")),
      action("Seat it", async () => (!this.#edits || (await this.#save("Save and seat"))) && seat(this.draft.bot, this.measured.game.value), "primary"),
    ];
    const identity = el("div", { class: "identity" }, portrait(bot, 56, true), el("div", {}, title, about));
    return el("header", { class: "masthead" }, identity, el("div", { class: "row actions" }, buttons));
  }

  /** @param {string} name @param {Setting | undefined} value */
  #change(name, value) {
    const { changes } = this.draft;
    // A named preference supplies the ratings, so earlier drags must not hide it.
    if (name === "preference") for (const other in changes) if (other.endsWith("_rating")) delete changes[other];
    if (value === undefined) delete changes[name];
    else changes[name] = value;
    this.#changed();
  }

  #changed() {
    this.#keep();
    this.sliders?.show(this.values, this.draft.changes);
    this.#refresh();
    this.measured.measure(this.draft);
  }

  #keep() {
    sessionStorage.setItem(KEPT, JSON.stringify(this.draft));
    const undo = action("undo all", () => this.open({ bot: this.draft.bot, changes: {} }), "link");
    fill(this.status, this.#edits > 0 && [el("span", { class: "badge busy" }, plural(this.#edits, "change")), undo]);
  }

  /** One request at a time, and then one more for whatever has moved since. */
  async #refresh() {
    this.behind = true;
    if (this.asking) return;
    this.asking = true;
    while (this.behind) {
      this.behind = false;
      try {
        const shown = await api("/v1/studio/preview", { body: { ...this.draft, ...this.preview.asked } });
        this.preview.show(shown);
        if (!this.behind) this.sliders?.show((this.values = shown.values), this.draft.changes);
      } catch (error) {
        toast(error);
      }
    }
    this.asking = false;
  }

  #suggestedName() {
    return this.#isSaved ? this.draft.bot : botName(`my_${this.draft.bot}`);
  }

  async #choose() {
    const bot = await chooseStart(this.personas, this.draft.bot);
    if (!bot || (this.#edits && !(await confirmed("Drop your changes?", "They have not been saved.", "Drop them")))) return;
    await this.open({ bot, changes: {} });
  }

  /** @param {string} verb */
  async #save(verb) {
    const owns = this.#isSaved ? this.draft.bot : undefined;
    const saving = { title: "Save this persona", verb, name: this.#suggestedName(), owns };
    const bot = await saveAs({ ...saving, path: "/v1/studio/personas", body: this.draft });
    if (!bot) return false;
    this.personas = await listPersonas();
    await this.open({ bot, changes: {} });
    toast(`Saved as ${bot}.`);
    return true;
  }

  async #delete() {
    const { bot } = this.draft;
    if (!(await confirmed(`Delete ${titled(bot)}?`, "Tables where it sits play on.", "Delete"))) return;
    await api(`/v1/bots/${bot}`, { method: "DELETE" });
    this.personas = await listPersonas();
    await this.open({ bot: FIRST, changes: {} });
  }
}

startPage(byId("main"), async () => {
  const personas = await listPersonas();
  const linked = new URLSearchParams(location.search).get("bot");
  /** @type {Draft | null} */
  const draft = linked ? { bot: linked, changes: {} } : JSON.parse(sessionStorage.getItem(KEPT) ?? "null");
  const known = draft && personas.some(({ name }) => name === draft.bot);
  if (linked && !known) toast(new Error(`There is no persona called ${linked}.`));
  history.replaceState(null, "", location.pathname);
  await new Studio(personas).open(known ? draft : { bot: FIRST, changes: {} });
});
