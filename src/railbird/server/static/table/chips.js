/** Piles of chips, and how they and the cards move. */

import { el } from "../shared/dom.js";

const VALUES = [100_000, 25_000, 5000, 1000, 500, 100, 25, 5, 1];
const COLORS = ["#27b5b0", "#e86aa6", "#e07b2c", "#e5b93f", "#8557c9", "#262b30", "#2f6fd6", "#d23b3b", "#b9bfbc"];
const TALLEST = 6;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The largest chips that make up an amount. @param {number} amount @param {number} [columns] At most. */
export function pile(amount, columns = 2) {
  const stacks = VALUES.flatMap((value, index) => {
    const length = Math.min(Math.floor(amount / value), TALLEST);
    amount %= value;
    const discs = Array.from({ length }, (_, height) => el("i", { style: { "--height": height } }));
    return length ? [el("span", { style: { "--chip": COLORS[index] } }, discs)] : [];
  });
  return el("span", { class: "pile" }, stacks.slice(0, columns));
}

/** From the middle of one element to the middle of another. @param {Element} from @param {Element} to */
function offset(from, to) {
  const [a, b] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  return `translate(${b.x + b.width / 2 - a.x - a.width / 2}px, ${b.y + b.height / 2 - a.y - a.height / 2}px)`;
}

/** Bring a node to where it is from somewhere else. @param {Element} node @param {Element} from */
export function arrive(node, from, delay = 0) {
  if (stillness.matches) return;
  const start = { transform: `${offset(node, from)} scale(0.5)`, opacity: 0, offset: 0 };
  node.animate([start, { opacity: 1, offset: 0.3 }], { duration: 280, delay, easing: "ease-out", fill: "backwards" });
}

/** Push chips across the felt. @param {Element} felt @param {number} amount @param {Element} from @param {Element} to */
export function push(felt, amount, from, to, duration = 380) {
  if (stillness.matches || document.hidden) return;
  const moving = felt.appendChild(el("div", { class: "moving" }, pile(amount, 3)));
  const [start, end] = [offset(moving, from), offset(moving, to)];
  const frames = [{ transform: start }, { transform: end, opacity: 1, offset: 0.85 }, { transform: end, opacity: 0 }];
  moving.animate(frames, { duration, easing: "ease-in-out" }).onfinish = () => moving.remove();
}
