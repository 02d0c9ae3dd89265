/** Deleting hands, after asking. The page loads itself again on `deleted`. */

/** @import { Source } from "./answers" */
/** @import { Query } from "./api.js" */
import { confirmed } from "../bench/controls.js";
import { toast } from "../shared/dom.js";
import { plural } from "../shared/words.js";
import { askLibrary } from "./api.js";

const REACH = "The profiles, the plans and the replays of open tables stay, and so do your own files. It cannot be undone.";

/** Whether it was done. @param {string} question @param {string} what @param {string} path @param {Query} [query] */
async function remove(question, what, path, query) {
  if (!(await confirmed(question, `${what} ${REACH}`, "Delete"))) return false;
  const { deleted } = await askLibrary(path, query, "DELETE");
  dispatchEvent(new Event("deleted"));
  setTimeout(() => toast(`Deleted ${plural(deleted, "hand")}.`)); // Once its dialog has closed.
  return true;
}

/** @param {number} id */
export function deleteHand(id) {
  return remove("Delete this hand?", "The server's copy of any upload that held it goes too, but that upload's other hands stay.", `/hands/${id}`);
}

/** @param {number} total @param {Query} wanted The conditions that were counted, whatever the address says by now. */
export function deleteMatches(total, wanted) {
  if (!Object.keys(wanted).length) return deleteEverything();
  const what = "Every hand that matches the filters leaves the library, on all pages and for all its players. So do the server's copies of uploads that held any of them.";
  return remove(`Delete ${plural(total, "hand")}?`, what, "/hands", wanted);
}

/** @param {Source} source @param {string} name */
export function deleteSource({ id, kind, hands }, name) {
  const copy = kind === "upload" ? " The server's copy of the upload goes too." : "";
  return remove(`Delete the hands of ${name}?`, `It holds ${plural(hands, "hand")}. Any that also came from another source stay.${copy}`, `/sources/${id}`);
}

export function deleteEverything() {
  return remove("Delete the whole library?", "Every hand, review and drill goes, and the server's copy of every upload. Any import stops.", "");
}
