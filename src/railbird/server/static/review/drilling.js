/** From leaks to a drill, against the clone of the player's pool where that is needed or at hand. */

/** @import { Leak, Review } from "./answers" */
import { meter, note, openDialog } from "../bench/controls.js";
import { runJob } from "../bench/jobs.js";
import { startDrill } from "../drills/start.js";
import { whom } from "../profiles/clone.js";
import { api } from "../shared/api.js";
import { el, fill } from "../shared/dom.js";

/** @param {Review} review @param {Leak[]} leaks */
export async function drillLeaks(review, leaks) {
  const { player, table, pool_clone } = review;
  /** @type {{bots: {name: string}[]}} */
  const { bots } = await api("/v1/bots");
  const isSaved = bots.some(({ name }) => name === pool_clone);
  // Sound play would not punish what is an error only against these opponents.
  const needsClone = !isSaved && leaks.some(({ error }) => error === "opponent");
  if (needsClone && !(await clonePool(review))) return;
  await startDrill({ player, opponent: isSaved || needsClone ? pool_clone : null, ...table, kinds: leaks.map((leak) => ({ leak })) });
}

/** Whether it is now saved. Closing the dialog stops the work. @param {Review} review */
async function clonePool({ room, pool_clone }) {
  const [stopper, title] = [new AbortController(), `Cloning ${whom({ room })}`];
  const bar = el("div", {}, meter(0, title));
  const why = note("This leak loses to the way that these opponents play, so the drill needs their clone. It is made once, and saved.");
  const dialog = openDialog("", el("div", { class: "stack" }, el("h2", {}, title), bar, why, el("div", { class: "dialog-actions" }, el("button", { onclick: () => dialog.close() }, "Stop"))));
  dialog.addEventListener("close", () => stopper.abort());
  try {
    const clone = await runJob("/v1/library/clone", { room, game: "holdem" }, (share) => fill(bar, meter(share, title)), stopper.signal);
    if (clone) await api("/v1/studio/personas", { body: { ...clone.draft, name: pool_clone } });
    return Boolean(clone);
  } finally {
    dialog.close();
  }
}
