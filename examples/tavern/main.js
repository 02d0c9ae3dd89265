/** The page: it draws the game, takes the player's clicks, and saves after every step. */

import { Game, NAMES } from "./game.js";
import { choices, inHand, nameOfHand, potOf } from "./rules.js";

const SAVE = "tavern.save";
const SUITS = { c: "♣", d: "♦", h: "♥", s: "♠" };
const options = new URLSearchParams(location.search);
const pace = Number(options.get("pace") ?? 1);
const newSeed = () => Number(options.get("seed") ?? crypto.getRandomValues(new Uint32Array(1))[0]);
const byId = (id) => document.getElementById(id);

navigator.serviceWorker?.register("offline.js");
const { open } = await import("./cast/railbird.mjs").catch((error) => {
  byId("pot").textContent = `Nobody is here. Run: railbird export ${NAMES.slice(1).join(" ")} --for js --out examples/tavern/cast`;
  throw error;
});
const cast = await open();
let game = new Game(cast, { saved: localStorage.getItem(SAVE), seed: newSeed() });
let thinking;

function step(change) {
  clearTimeout(thinking);
  change?.();
  localStorage.setItem(SAVE, game.save());
  draw(game.state);
  if (!game.state.hand.actor) return; // It is the player's turn, or the hand is over.
  const answer = game.ask();
  const hurry = game.state.hand.seats[0].folded ? 0.4 : 1;
  thinking = setTimeout(() => step(() => game.play(answer)), answer.cue.think_ms * pace * hurry);
}

function node(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter(Boolean));
  return made;
}

const card = (name) => (name ? node("span", `card ${name[1]}`, name[0].replace("T", "10") + SUITS[name[1]]) : node("span", "card back"));

function draw({ hand, number, cues, moods, reasons, skill }) {
  const isOver = hand.actor === null;
  const isShowdown = isOver && inHand(hand).length > 1;
  const seats = hand.seats.map(({ start, stack, bet, hole, folded, won }, seat) => {
    const name = NAMES[seat];
    const cue = hand.actor !== seat && cues[name]?.gesture.id !== "waits" && cues[name];
    const isOpen = !seat || (isShowdown && !folded);
    const net = stack + won - start;
    const status = isOver && net > 0 ? `+${net}` : folded ? "folded" : !isOver && !stack ? "all-in" : bet ? `bet ${bet}` : "";
    return node(
      "section",
      `seat ${folded ? "folded" : ""} ${hand.actor === seat ? "acting" : ""}`,
      node("h2", "", name, seat === hand.button && node("abbr", "dealer", "D")),
      moods[name] && moods[name] !== "calm" && node("span", `mood ${moods[name]}`, moods[name]),
      node("div", "hole", ...hole.map((held) => card(isOpen && held))),
      node("p", "chips", `${stack + won}`, status && node("b", "", status)),
      node("p", "cue", cue && (cue.line ? node("q", "", cue.line.text) : node("i", "", cue.gesture.text))),
    );
  });
  byId("seats").replaceChildren(...seats);
  byId("board").replaceChildren(...hand.board.map(card));
  const wins = hand.seats.flatMap(({ start, stack, won, hole }, seat) => {
    const made = isShowdown ? ` with ${nameOfHand([...hole, ...hand.board])}` : "";
    return stack + won > start ? [`${NAMES[seat]} ${seat ? "wins" : "win"} ${stack + won - start}${made}`] : [];
  });
  byId("pot").textContent = isOver ? wins.join(", and ") || "A split pot" : `Pot ${potOf(hand)}`;
  byId("number").textContent = `Hand ${number}`;
  byId("skill").value = skill;
  // A reason gives the hand away, so it waits for the end.
  byId("reasons").replaceChildren(...(isOver ? reasons : []).map(({ name, reason }) => node("li", "", node("b", "", name), ` ${reason}`)));
  byId("next").hidden = byId("why").hidden = !isOver;
  byId("turn").hidden = hand.actor !== 0;
  if (hand.actor === 0) offer(choices(hand), hand);
}

function offer({ toCall, canRaise, isBet, least, most }, hand) {
  const size = Object.assign(byId("size"), { min: least, max: most, hidden: !canRaise });
  size.value = hand.seats[0].bet + toCall + Math.round(0.7 * (potOf(hand) + toCall));
  size.oninput = () => (byId("raise").textContent = `${isBet ? "Bet" : "Raise to"} ${size.value}`);
  size.oninput();
  const playing = (action) => () => step(() => game.play({ action, to: size.valueAsNumber }));
  Object.assign(byId("fold"), { onclick: playing("fold"), disabled: !toCall });
  Object.assign(byId("call"), { onclick: playing(toCall ? "call" : "check"), textContent: toCall ? `Call ${toCall}` : "Check" });
  Object.assign(byId("raise"), { onclick: playing("raise"), hidden: !canRaise });
}

byId("next").onclick = () => step(() => game.nextHand());
byId("skill").onchange = ({ target }) => step(() => (game.state.skill = target.value));
byId("restart").onclick = () => confirm("Leave this game, and start another?") && step(() => (game = new Game(cast, { seed: newSeed() })));
step();
