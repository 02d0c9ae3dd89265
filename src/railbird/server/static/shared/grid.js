/** The 13 by 13 grid of starting hands: pairs on the diagonal, suited hands above it. */

import { el, percent, setStyle } from "./dom.js";

const RANKS = "AKQJT98765432";

/** The cells' names, row by row, in the order of the server's lists of 169. */
export const CLASS_NAMES = [...RANKS].flatMap((row, r) =>
  [...RANKS].map((column, c) => (r === c ? row + column : r < c ? `${row}${column}s` : `${column}${row}o`)),
);

/** The cell of a two-card hand. @param {string} hole As in `AhKd`. */
export function classOf(hole) {
  const [high, low] = [RANKS.indexOf(hole[0]), RANKS.indexOf(hole[2])].sort((a, b) => a - b);
  return hole[1] === hole[3] ? 13 * high + low : 13 * low + high;
}

export class RangeGrid {
  /** @param {string} label What the grid shows, for screen readers. */
  constructor(label) {
    this.cells = CLASS_NAMES.map((name) => el("span", { "data-hand": name }, name));
    this.node = el("div", { class: "range-grid", role: "img", "aria-label": label }, this.cells);
  }

  /**
   * @param {number[]} weights 169 shades in 0..1.
   * @param {{colors?: string[], titles?: string[], mark?: number}} [options] By cell; `mark` is ringed.
   */
  show(weights, { colors, titles, mark } = {}) {
    this.cells.forEach((cell, index) => {
      setStyle(cell, { "--weight": weights[index], "--shade": colors?.[index] ?? "" });
      cell.title = titles?.[index] ?? `${CLASS_NAMES[index]}: ${percent(weights[index])}`;
      cell.classList.toggle("strong", weights[index] > 0.55);
      cell.classList.toggle("marked", index === mark);
    });
    return this;
  }
}
