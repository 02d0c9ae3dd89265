/** The one filter bar of every view. It only edits the address: the server declares the conditions, and checks them. */

/** @import { Contents } from "./answers" */
import { field, select } from "../bench/controls.js";
import { sentence } from "../bench/words.js";
import { el, fill, toast } from "../shared/dom.js";
import { conditions, go, link, without } from "./address.js";
import { POTS, stakesName, statisticName } from "./words.js";

/** @typedef {{label: string, options?: Record<string, string>, input?: Record<string, string>}} Control */

const YES_NO = { true: "Yes", false: "No" };
const DAY = { type: "date", min: "1970-01-02", max: "9999-12-31" };
const SIZE = { type: "number", min: "0", step: "any", placeholder: "bb" };
const LINE = "Each street's actions: f, x, c, b, r, l for a limp, 3 for a 3-bet, and * for anything";
/** These show on a wide screen even while the bar is shut. */
const USUAL = ["stakes", "seat", "pot", "cards", "since", "until"];

/** @param {Contents} played The chosen player's or room's. @returns {Record<string, Control>} */
function controlsFor({ games, seats, pots, sections }) {
  /** @param {string[]} values @param {(value: string) => string} name */
  const named = (values, name) => Object.fromEntries(values.map((value) => [value, name(value)]));
  const statistics = named(Object.values(sections).flatMap(Object.keys), (key) => statisticName(key, sections));
  return {
    stakes: { label: "Stakes", options: named(games.map(({ stakes }) => stakes), stakesName) },
    seat: { label: "Seat", options: { ...named(seats, String), "CO,BTN": "CO or BTN", "SB,BB": "The blinds" } },
    pot: { label: "Kind of pot", options: named(pots, (pot) => POTS[pot] ?? pot) },
    cards: { label: "Cards", input: { placeholder: "QQ+, AK or Ah" } },
    since: { label: "From", input: DAY },
    until: { label: "Until", input: DAY },
    line: { label: "Line", input: { placeholder: "r/b/b or */xr", title: LINE } },
    board: { label: "On the board", input: { placeholder: "Ah Kd" } },
    min_pot: { label: "Pot at least", input: SIZE },
    max_pot: { label: "Pot at most", input: SIZE },
    result: { label: "Result", options: { won: "Won", lost: "Lost" } },
    min_result: { label: "Won or lost at least", input: SIZE },
    showdown: { label: "Showdown", options: YES_NO },
    all_in: { label: "All-in, cards to come", options: YES_NO },
    did: { label: "Did", options: statistics },
    could: { label: "Had the chance", options: { ...statistics, wtsd: "Showdown (saw the flop)" } },
    players: { label: "Players dealt in", input: { placeholder: "6 or 5-9" } },
    against: { label: "Against", input: { placeholder: "A name" } },
    hero: { label: "Hero's seat", options: YES_NO },
    number: { label: "Hand number", input: { placeholder: "The room's own" } },
    kind: { label: "Format", options: { cash: "Cash", tournament: "Tournament" } },
    currency: { label: "Currency", options: named(games.map(({ currency }) => currency ?? "none"), (code) => (code === "none" ? "Chips" : code)) },
  };
}

export class FilterBar {
  #fields = el("div", { class: "conditions" });
  #chips = el("div", { class: "row chips" });
  #more = el("button", { class: "quiet more", "aria-expanded": "false", onclick: () => this.#toggle() }, "All filters");
  node = el("section", { class: "filter-bar", "aria-label": "Filters" }, this.#fields, el("div", { class: "chosen" }, this.#more, this.#chips));
  /** @type {Contents | undefined} */
  #played;
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  #inputs = {};

  /** Bring it in line with the address. @param {Contents} played */
  show(played) {
    const [controls, given] = [controlsFor(played), conditions()];
    if (played !== this.#played) this.#build(controls);
    this.#played = played;
    for (const [key, input] of Object.entries(this.#inputs)) {
      const value = given[key] ?? "";
      if (input instanceof HTMLSelectElement && ![...input.options].some((option) => option.value === value)) input.add(new Option(value, value));
      // What is being typed in another field must outlast this.
      if (input.dataset.shown !== value && input.value !== value) input.value = value;
      input.dataset.shown = value;
      input.classList.toggle("set", Boolean(value));
    }
    const chips = Object.entries(given).filter(([key]) => key !== "player" && key !== "room").map(([key, value]) => {
      const { label = sentence(key), options, input } = controls[key] ?? {};
      const text = options?.[value] ?? (key === "did" || key === "could" ? statisticName(value, played.sections) : value + (input === SIZE ? " bb" : ""));
      return link({ [key]: null }, { class: "chip", title: "Drop this condition" }, el("span", { class: "muted" }, label), el("b", { class: "ellipsis" }, text));
    });
    fill(this.#chips, chips, chips.length > 1 && link(without("player", "room"), { class: "small" }, "Clear all"));
  }

  /** Mark the field that the server refused, if any. @param {import("../shared/api.js").ApiError | null} refusal */
  blame(refusal) {
    for (const [key, input] of Object.entries(this.#inputs)) input.ariaInvalid = String(key === refusal?.field);
    // On a phone the open bar pushes the view, and the reason in it, off the screen.
    if (refusal && this.node.getBoundingClientRect().bottom > innerHeight - 60) toast(refusal);
  }

  /** @param {Record<string, Control>} controls */
  #build(controls) {
    const fields = Object.entries(controls).map(([key, { label, options, input: props }]) => {
      const input = options ? select({ "": "Any", ...options }, "") : el("input", { autocapitalize: "none", autocomplete: "off", spellcheck: "false", ...props });
      input.addEventListener("change", () => input.validity.valid && go({ [key]: input.value.trim() }));
      this.#inputs[key] = input;
      const node = field(label, input);
      node.classList.toggle("usual", USUAL.includes(key));
      return node;
    });
    fill(this.#fields, fields);
  }

  #toggle() {
    this.#more.ariaExpanded = String(this.node.classList.toggle("unfolded"));
  }
}
