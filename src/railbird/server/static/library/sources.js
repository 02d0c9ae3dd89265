/** The files, uploads and tables that the hands came from. */

/** @import { Source } from "./answers" */
import { action, note, openDialog } from "../bench/controls.js";
import { el, fill } from "../shared/dom.js";
import { count, plural } from "../shared/words.js";
import { SAMPLE_ROOM } from "../start/samples.js";
import { link, without } from "./address.js";
import { askLibrary } from "./api.js";
import { deleteEverything, deleteSource } from "./deleting.js";

const LISTED = 200;
const KINDS = { file: "Imported file", upload: "Upload", table: "Live table" };

export async function openSources() {
  /** @type {Source[]} */
  let sources = (await askLibrary("/sources")).sources;
  const rows = el("div", { class: "sources" });
  const search = el("input", { type: "search", placeholder: "Find a source", "aria-label": "Find a source", oninput: draw });
  const clear = action("Delete everything", async () => (await deleteEverything()) && dialog.close(), "danger apart");
  const close = el("button", { autofocus: true, onclick: () => dialog.close() }, "Close");
  const dialog = openDialog("broad listing", el("div", { class: "row" }, el("h2", {}, "Sources"), search), rows, el("div", { class: "dialog-actions" }, clear, close));
  dialog.addEventListener("click", ({ target }) => target instanceof Element && target.closest("a") && dialog.close(), true);
  draw();

  function draw() {
    const found = sources.filter(({ name }) => name.toLowerCase().includes(search.value.trim().toLowerCase()));
    fill(rows, found.slice(0, LISTED).map(row), found.length > LISTED && note(`These are the latest ${LISTED} of ${count(found.length)}. Search finds the others.`), !found.length && note("There is no such source."));
  }

  /** @param {Source} source */
  function row(source) {
    const { id, kind, hands } = source;
    const cut = kind === "table" ? 0 : source.name.search(/[^\\/]*$/);
    const [folder, file] = [source.name.slice(0, cut), source.name.slice(cut)];
    // A release without a library kept no name but the content's digest.
    const name = kind === "upload" && /^[0-9a-f]{24}\.\w+$/.test(file) ? `Earlier upload ${file.slice(0, 6)}` : file;
    const remove = async () => {
      if (!(await deleteSource(source, name))) return;
      ({ sources } = await askLibrary("/sources"));
      if (sources.length) draw();
      else dialog.close();
    };
    const about = el("small", { class: "muted ellipsis", title: source.name }, [plural(hands, "hand"), name === SAMPLE_ROOM ? "Played by Railbird" : KINDS[kind], folder].filter(Boolean).join(" · "));
    return el("div", {}, el("span", {}, link({ ...without(), view: "hands", source: id }, { class: "ellipsis" }, name), about), action("Delete", remove, "quiet"));
  }
}
