/** A sit-and-go's places and prizes. */

/** @import { Table } from "./protocol" */
import { avatar } from "../shared/avatar.js";
import { el } from "../shared/dom.js";
import { count, plural } from "../shared/words.js";
import { bigBlindOf, chips, nameOf, ordinal } from "./words.js";

/** @param {Table} table @param {number | null} chair */
export function finishOf(table, chair) {
  const name = chair === null ? null : table.chairs[chair]?.name;
  return table.tournament?.finishers.find((finisher) => finisher.name === name);
}

/** Those still in by their chips, and then those who are out. @param {Table} table */
export function standings(table) {
  const entries = table.chairs.flatMap((sitter, chair) => (sitter ? [{ sitter, chair, finish: finishOf(table, chair) }] : []));
  entries.sort((a, b) => (a.finish?.place ?? 0) - (b.finish?.place ?? 0) || b.sitter.stack - a.sitter.stack);
  return entries.map(({ sitter, chair, finish }, at) => {
    const prize = finish ? finish.prize : table.tournament?.prizes[at];
    const detail = !finish ? `Stack ${chips(sitter.stack, bigBlindOf(table))}` : finish.place > 1 && `Out in hand ${finish.hand}`;
    return el(
      "div",
      { class: `standing ${chair === table.chair ? "own" : ""}` },
      el("span", { class: "place" }, ordinal(finish?.place ?? at + 1)),
      avatar(sitter.name, sitter),
      el("span", {}, el("bdi", {}, nameOf(sitter)), detail && el("small", {}, detail)),
      prize ? el("b", { class: finish ? "prize" : "muted" }, count(prize), el("small", {}, "prize")) : null,
    );
  });
}

/** What the viewer is told on going out, or at the end. @param {Table} table */
export function verdict(table) {
  const own = finishOf(table, table.chair);
  const winner = table.tournament?.finishers.find(({ place }) => place === 1);
  const champion = table.chairs.find((sitter) => sitter && sitter.name === winner?.name);
  const title = own?.place === 1 ? "You win" : own ? `You finished ${ordinal(own.place)}` : `${champion && nameOf(champion)} wins`;
  const entry = count(table.tournament?.buy_in ?? 0);
  const prize = own && (own.prize ? `A prize of ${count(own.prize)}` : "No prize");
  const line = own ? `${prize} for a buy-in of ${entry}, after ${plural(own.hand, "hand")}.` : `After ${plural(table.hands, "hand")}.`;
  return [el("h1", {}, title), el("p", { class: "muted" }, line), el("div", {}, standings(table))];
}
