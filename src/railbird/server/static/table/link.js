/** The line to one table: its socket, which is made again when it drops, and its routes. */

/** @import { Message } from "./protocol" */
import { api, token, urlOf } from "../shared/api.js";
import { keepSecret, secretOf } from "./kept.js";

const SERVER_STOPPED = 1012;
const TOO_SLOW = 4408;
const NOT_BACK_YET = 4503;
const LONGEST_WAIT = 3000;

/** @param {string} table @param {string} [path] @param {string} [method] */
export function ask(table, path = "", method = "GET") {
  const headers = { "x-secret": secretOf(table) ?? "" };
  return api(`/v1/rooms/${encodeURIComponent(table)}${path}`, { method, headers });
}

/** @param {string} table */
export function invitation(table) {
  return urlOf(`/?table=${table}${token ? `#token=${token}` : ""}`);
}

export class Link {
  #wait = 250;
  /** What waits for the server's welcome. A move that is late by then names its turn, and is refused. */
  #unsent = /** @type {object[]} */ ([]);
  #isWelcome = false;
  /** It differs once the server has restarted. */
  #run = "";

  /**
   * @param {string} table
   * @param {object} listener
   * @param {(message: Message) => void} listener.message
   * @param {(hasStopped: boolean) => void} listener.dropped It is told whether the server is known to have stopped.
   * @param {() => void} listener.restarted Just before the welcome.
   * @param {(reason: string) => void} listener.closed
   */
  constructor(table, listener) {
    this.table = table;
    this.listener = listener;
    this.socket = this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#isWelcome && this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
    else this.#unsent.push(message);
  }

  #open() {
    const address = urlOf(`/v1/rooms/${this.table}/socket${token ? `?token=${token}` : ""}`);
    const socket = new WebSocket(address.replace("http", "ws"));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", secret: secretOf(this.table) }));
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "welcome") {
        keepSecret(this.table, message.secret);
        if (this.#run && this.#run !== message.run) {
          this.#unsent = this.#unsent.filter((waiting) => !("turn" in waiting));
          this.listener.restarted();
        }
        this.#run = message.run;
        this.#wait = 250;
        this.#isWelcome = true;
        for (const waiting of this.#unsent.splice(0)) this.send(waiting);
      }
      this.listener.message(message);
    };
    socket.onclose = ({ code, reason }) => {
      this.#isWelcome = false;
      if (code >= 4000 && code !== TOO_SLOW && code !== NOT_BACK_YET) return this.listener.closed(reason);
      this.listener.dropped(code === SERVER_STOPPED);
      setTimeout(() => (this.socket = this.#open()), this.#wait);
      this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    };
    return socket;
  }
}
