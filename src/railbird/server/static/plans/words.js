/** How plans name their opponents and tables. */

/** @import { Subject } from "./answers" */
import { portrait } from "../bench/controls.js";
import { whom } from "../profiles/clone.js";
import { titled } from "../shared/words.js";

/** @param {Subject} subject */
export const opponentName = (subject) => (subject.bot ? titled(subject.bot) : whom(subject));

/** @param {Subject} subject @param {number} size */
export const faceOf = ({ bot, name, room }, size) => portrait(bot?.split("@")[0] ?? name ?? room ?? "", size, Boolean(bot));

/** @param {number} seats */
export const seatsName = (seats) => (seats === 2 ? "Heads-up" : `${seats} seats`);

/** @param {{seats: number, stack: number}} table */
export const tableName = ({ seats, stack }) => `${seatsName(seats)}, ${stack} bb`;
