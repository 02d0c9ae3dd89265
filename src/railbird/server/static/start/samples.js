/** The hands that Railbird plays for a first visit. */

import { action, confirmed } from "../bench/controls.js";
import { resultOf } from "../bench/jobs.js";
import { watch } from "../bench/watch.js";
import { api } from "../shared/api.js";
import { el } from "../shared/dom.js";
import { choosePlayer, forgetPlayers } from "../shared/player.js";

/** As in `railbird.study.sample_hands`. */
export const SAMPLE_ROOM = "Sample hands";
export const SAMPLE_PLAYER = "Sam (sample)";

/** Play them, and go on to their results. It returns if it is stopped. @param {HTMLElement} node Shows the progress. */
export async function playSamples(node) {
  const job = await watch(node, await api("/v1/samples", { body: {} }), "Playing sample hands");
  if (!resultOf(job)) return false;
  choosePlayer(job.subject);
  location.assign(`library?${new URLSearchParams({ view: "results", ...job.subject })}`);
  return true;
}

export function deleteSamplesButton() {
  const remove = async () => {
    if (!(await confirmed("Delete the sample hands?", "Their reviews, plans, drills and unedited clones go with them. Your own hands stay.", "Delete"))) return;
    await api("/v1/samples", { method: "DELETE" });
    forgetSamples();
    location.assign("start");
  };
  return action("Delete the samples", remove, "link");
}

/** Once somebody adds hands of their own, the pages should be about those. */
export const forgetSamples = () => forgetPlayers(({ room }) => room === SAMPLE_ROOM);

/** For a page about this room. @param {string | null | undefined} room */
export function sampleNotice(room) {
  if (room !== SAMPLE_ROOM) return null;
  const words = el("span", {}, el("b", {}, "Sample hands. "), "Railbird played them itself. ");
  return el("p", { class: "caveat" }, words, el("span", { class: "row" }, el("a", { href: "start" }, "Add your own"), deleteSamplesButton()));
}
