/** Faces. A person has initials and a bot is a bird. The size follows `--face`. */

import { el, svg } from "./dom.js";

const INK = "#1d1a1c";
const GOLD = "#f2b63c";

/** Worn behind the head (`back`) or over it, as pairs of a path and its colour. "" is the bird's own. */
/** @typedef {{back?: string[][], front?: string[][]}} Costume */
/** @type {Record<string, Costume>} */
const COSTUMES = {
  tuft: { back: [["M30 20C22 14 22 9 24 7c3 3 6 5 7 8 0-5 2-9 5-10 0 4 1 7 0 11 2-2 5-4 8-3-2 4-5 7-9 8z", ""]] },
  horns: { back: [["M13 30 12 11l16 9zM51 30l1-19-16 9z", ""]] },
  ears: { back: [["M6 19a9 9 0 1 0 18 0 9 9 0 1 0-18 0M40 19a9 9 0 1 0 18 0 9 9 0 1 0-18 0", ""], ["M10 19a5 5 0 1 0 10 0 5 5 0 1 0-10 0M44 19a5 5 0 1 0 10 0 5 5 0 1 0-10 0", "#f0b4b4"]] },
  flame: { back: [["M18 26c-4-8 0-12 2-16 1 3 3 4 4 5 0-6 4-10 9-13-1 5 3 8 5 12 2-1 4-3 4-6 6 6 7 12 4 18z", "#ffb02e"], ["M26 22c0-5 3-8 6-11 1 4 6 6 6 11z", "#ffe58a"]] },
  fuse: { back: [["M30 19c0-6 1-9 7-11l1 2c-4 2-4 4-4 9z", INK], ["m40 1 1.5 4 4.5-1-3 3.5 3 3.5-4.5-1-1.5 4-1.5-4-4.5 1 3-3.5L34 4l4.5 1z", "#ffe066"]] },
  plumes: { back: [["M31 20V9h2v11zM27 20l-7-8 1.5-1.5L29 19zM37 20l7-8-1.5-1.5L35 19z", INK], ["M28 7a4 4 0 1 0 8 0 4 4 0 1 0-8 0M15 11a4 4 0 1 0 8 0 4 4 0 1 0-8 0M41 11a4 4 0 1 0 8 0 4 4 0 1 0-8 0", "#37e0b0"]] },
  stetson: { front: [["M19 21l3-13c3-3 6 1 10 1s7-4 10-1l3 13z", "#7a4a24"], ["M5 17c8 4 46 4 54 0-1 7-12 9-27 9S6 24 5 17", "#5d3618"], ["m32 10.5 1.3 3 3.2.3-2.4 2.1.7 3.1-2.8-1.6-2.8 1.6.7-3.1-2.4-2.1 3.2-.3z", GOLD]] },
  sunhat: { front: [["M18 21c0-14 28-14 28 0z", "#fbeec1"], ["M18.3 17h27.4l.5 4H17.8z", "#e8566d"], ["M7 26c3-8 47-8 50 0z", "#f3dc94"]] },
  helmet: { front: [["M13 25c0-21 38-21 38 0z", "#ffc933"], ["M29 8h6v16h-6zM9 23h46v4H9z", "#e39d0c"]] },
  sailor: { front: [["M19 18c0-12 26-12 26 0z", "#dde6ec"], ["M13 15q19 4 38 0l-3 10q-16-3-32 0z", "#fff"]] },
  lid: { back: [["M28 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0", INK], ["M13 48 2 34l5-3 8 7z", ""]], front: [["M15 24c3-13 31-13 34 0z", "#f0dfc8"]] },
  cap: { front: [["M15 25c0-19 34-19 34 0z", "#e95f4c"], ["M14 22h40q6 1 6 5H14z", "#b93f31"]] },
  eyeshade: { back: [["M13 30 12 11l16 9zM51 30l1-19-16 9z", ""]], front: [["M14 21q18-6 36 0l4 7q-22-6-44 0z", "#1fae76"], ["M25 54l7 3 7-3v8l-7-3-7 3z", "#b3323a"]] },
  hood: { front: [["M9 64C2 28 16 10 32 8c16 2 30 20 23 56h-5c5-26-3-41-18-41S9 38 14 64z", "#2b2140"]] },
  jewel: { back: [["M29 19c0-6 4-10 11-10-3 3-4 6-3 10z", ""]], front: [["m32 53 5 4-5 6-5-6z", "#3fc4ff"]] },
  aerial: { back: [["M31 20V9h2v11z", "#cdd6dc"], ["M28.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0", GOLD]] },
};

/** Sky, feathers and costume. @type {Record<string, string[]>} */
const CAST = {
  abacus: ["#27505c", "#a9805a", "eyeshade"],
  barnacle: ["#1d5682", "#8fb0bf", "sailor"],
  church_mouse: ["#5d4a6e", "#b9aca6", "ears"],
  firecracker: ["#45205c", "#f0484f", "fuse"],
  granite: ["#39444f", "#8b949c", "horns"],
  kettle: ["#75343a", "#d98548", "lid"],
  magpie: ["#7d9fc4", "#303848", "jewel"],
  peacock: ["#12584f", "#2f83e6", "plumes"],
  sheriff: ["#c98f52", "#ecd9b4", "stetson"],
  sledgehammer: ["#6b3f28", "#6f86a8", "helmet"],
  stepladder: ["#2f6446", "#b5d465", "cap"],
  tourist: ["#2b9bb3", "#f797b0", "sunhat"],
  trapdoor: ["#77629e", "#b9a6de", "hood"],
  wildfire: ["#5e1f1b", "#f4742c", "flame"],
};

/** The slope of the brows: down towards the beak is angry. @type {Record<string, number>} */
const BROWS = { elated: -2, pleased: -1, annoyed: 2, frustrated: 3.5, steaming: 5 };

/**
 * @param {string} name
 * @param {{bot?: string | null, mood?: string | null}} [options] `bot` is its preset or persona.
 */
export function avatar(name, { bot, mood } = {}) {
  const hue = [...(bot ?? name)].reduce((sum, char) => (sum * 131 + char.charCodeAt(0) * 47) % 360, 7);
  if (!bot) {
    // PokerNow's names end in " @ " and an id.
    const initials = name.split(/ [@(]/)[0].split(" ").slice(0, 2).map((word) => [...word][0] ?? "");
    const style = { background: `linear-gradient(hsl(${hue} 42% 46%), hsl(${hue} 46% 28%))` };
    return el("span", { class: "face", style, "aria-hidden": "true" }, el("b", {}, initials.join("")));
  }
  const isMachine = /^(best$|g\d|gen\d|cash_nl)/.test(bot);
  const usual = isMachine
    ? [`hsl(${hue} 35% 26%)`, bot === "best" ? "#e3c274" : "#b4c0c8", "aerial"]
    : [`hsl(${hue + 150} 30% 30%)`, `hsl(${hue} 58% 64%)`, hue % 2 ? "tuft" : "horns"];
  const [sky, feathers, costume] = Object.hasOwn(CAST, bot) ? CAST[bot] : usual;
  const { back = [], front = [] } = COSTUMES[costume];
  const body = [
    ["M10 64V42c0-16 9-25 22-25s22 9 22 25v22z", ""],
    ["M17 64c0-20 30-20 30 0z", "#ffffff70"],
    ...(isMachine ? visor(hue) : eyes(mood ?? "calm")),
    ["M26.5 42q5.5-4.5 11 0L32 51z", GOLD],
    ["M28 44.5h8L32 51z", "#d98a1c"],
  ];
  const paths = [...back, ...body, ...front].map(([d, fill]) => svg("path", { d, fill: fill || feathers }));
  const props = { class: "face", style: { background: sky }, "data-mood": mood, "aria-hidden": "true" };
  return el("span", props, svg("svg", { viewBox: "0 0 64 64" }, ...paths));
}

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @param {string} mood */
function eyes(mood) {
  const slope = BROWS[mood] ?? 0;
  const brows = `M16 ${28 - slope / 2}l13 ${slope}v2.4l-13 ${-slope}zM48 ${28 - slope / 2}l-13 ${slope}v2.4l13 ${-slope}z`;
  const cheeks = [disc(17, 45, 3.5) + disc(47, 45, 3.5), slope > 3 ? "#e0202099" : "#ff7a8a88"];
  if (mood === "elated") return [["M17 38q6-10 12 0-6-4-12 0M35 38q6-10 12 0-6-4-12 0", INK], cheeks];
  return [
    [disc(23.5, 35, 6.2) + disc(40.5, 35, 6.2), "#fff"],
    [disc(24.5, 35.5, 3.1) + disc(39.5, 35.5, 3.1), INK],
    [disc(25.5, 34.3, 1) + disc(40.5, 34.3, 1), "#fff"],
    ...(slope ? [[brows, INK], cheeks] : []),
  ];
}

/** @param {number} hue */
function visor(hue) {
  return [
    ["M21 28h22a6.5 6.5 0 0 1 0 13H21a6.5 6.5 0 0 1 0-13", "#10161b"],
    [disc(24, 34.5, 2.8) + disc(40, 34.5, 2.8), `hsl(${hue} 95% 70%)`],
  ];
}
