/** The persona on the bench and its unsaved edits. They outlast a reload, and so do those that were dropped. */

/** @typedef {import("../bench/words.js").Setting} Setting */
/** @typedef {{changes: Record<string, Setting>, description?: string}} Changes */
/** @typedef {Changes & {bot: string}} Draft */

const KEPT = "railbird.studio";
const DROPPED = "railbird.studio.dropped.1"; // The number is its format's version.

/** @param {Changes} edits */
const countOf = (edits) => Object.keys(edits.changes).length + Number("description" in edits);

/** @param {Changes} older @param {Changes} newer @returns {Changes} */
const merged = (older, newer) => ({ ...older, ...newer, changes: { ...older.changes, ...newer.changes } });

export class Edits {
  constructor() {
    /** @type {Draft} */
    this.draft = JSON.parse(sessionStorage.getItem(KEPT) ?? "null") ?? { bot: "", changes: {} };
    /** @type {Changes} */
    this.dropped = JSON.parse(sessionStorage.getItem(DROPPED) ?? "null") ?? { changes: {} };
  }

  get count() {
    return countOf(this.draft);
  }

  get droppedCount() {
    return countOf(this.dropped);
  }

  /** @param {string} bot */
  startFrom(bot) {
    this.#keep({ bot, changes: {} }, { changes: {} });
  }

  /** As `startFrom`, but what was dropped can still be brought back. @param {string} bot */
  moveTo(bot) {
    this.#keep({ bot, changes: {} });
  }

  /** @param {string} description */
  describe(description) {
    this.#keep({ ...this.draft, description });
  }

  /** @param {string} name @param {Setting | undefined} value Undefined goes back to the start. @returns {number} How many ratings it dropped. */
  change(name, value) {
    const changes = { ...this.draft.changes };
    // A named preference supplies the ratings, so earlier drags must not hide it.
    const ratings = Object.entries(changes).filter(([other]) => name === "preference" && other.endsWith("_rating"));
    for (const [rating] of ratings) delete changes[rating];
    if (value === undefined) delete changes[name];
    else changes[name] = value;
    this.#keep({ ...this.draft, changes }, merged(this.dropped, { changes: Object.fromEntries(ratings) }));
    return ratings.length;
  }

  undoAll() {
    const { bot, ...edits } = this.draft;
    this.#keep({ bot, changes: {} }, merged(this.dropped, edits));
  }

  /** Edits made since then stay as they are. */
  bringBack() {
    this.#keep({ bot: this.draft.bot, ...merged(this.dropped, this.draft) }, { changes: {} });
  }

  /** @param {Draft} draft */
  #keep(draft, dropped = this.dropped) {
    sessionStorage.setItem(KEPT, JSON.stringify((this.draft = draft)));
    sessionStorage.setItem(DROPPED, JSON.stringify((this.dropped = dropped)));
  }
}
