/** Where chairs and their bets lie, in percent of the felt, on a wide screen and on a tall one. */

/** `[x, y, bet's x, bet's y]` for the wide felt, then the same for the tall. */
const PLACES = {
  bottom: [50, 91, 50, 69.5, 50, 92, 50, 72.5],
  top: [50, 15.5, 50, 28.5, 50, 13, 50, 25],
  side: [7.5, 54, 21, 51, 12.5, 37, 32, 31],
  low: [12, 76, 26, 65, 12.5, 70, 33, 65],
  high: [12, 30, 26, 36, 12.5, 32, 33, 29],
  near: [26, 88, 34, 68, 13, 87, 32, 74],
  lowSide: [7.5, 66, 21, 59, 12.5, 66, 33, 64.5],
  highSide: [11, 30, 24, 38, 12.5, 35, 32, 32],
  far: [36, 15.5, 38, 29, 32, 13, 39, 25],
};

/** The chairs on the viewer's left, clockwise. Those on the right mirror them. */
/** @type {(keyof typeof PLACES)[][]} */
const LEFT = [[], ["high"], ["low", "high"], ["low", "highSide", "far"], ["near", "lowSide", "highSide", "far"]];
/** With a chair straight across, these leave it room. @type {(keyof typeof PLACES)[][]} */
const LEFT_OF_TOP = [[], ["side"], ["low", "high"], ["near", "lowSide", "high"]];

/** @typedef {Record<"--wide-x" | "--wide-y" | "--tall-x" | "--tall-y", number>} Point */

/** CSS variables for each chair, clockwise from the viewer's. @param {number} chairs @returns {{seat: Point, bet: Point, side: string}[]} */
export function places(chairs) {
  if (chairs === 10) return tenPlaces();
  const hasTop = chairs % 2 === 0;
  const left = (hasTop ? LEFT_OF_TOP : LEFT)[Math.floor((chairs - 1) / 2)].map((name) => PLACES[name]);
  const right = left.map((place) => place.map((at, index) => (index % 2 ? at : 100 - at))).reverse();
  return [PLACES.bottom, ...left, ...(hasTop ? [PLACES.top] : []), ...right].map((at) => ({
    seat: { "--wide-x": at[0], "--wide-y": at[1], "--tall-x": at[4], "--tall-y": at[5] },
    bet: { "--wide-x": at[2], "--wide-y": at[3], "--tall-x": at[6], "--tall-y": at[7] },
    side: at[0] > 50 ? "right" : "left",
  }));
}

/** Only a room's hand has ten seats: the two farthest of nine part to let one in. */
function tenPlaces() {
  const nine = places(9);
  for (const [{ seat, bet }, outward] of /** @type {const} */ ([[nine[4], -1], [nine[5], 1]])) {
    for (const [key, by] of /** @type {const} */ ([["--wide-x", 6], ["--tall-x", 14]])) {
      seat[key] += outward * by;
      bet[key] += (outward * by) / 2;
    }
    seat["--tall-y"] += 3;
  }
  return nine.toSpliced(5, 0, places(2)[1]);
}
