/** The line to one table: its socket, which is made again when it drops, and its routes. */

/** @import { Message } from "./protocol" */
import { api, token, urlOf } from "../shared/api.js";
import { keepSecret, secretOf } from "./kept.js";

const TOO_SLOW = 4408;
const LONGEST_WAIT = 5000;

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

  /**
   * @param {string} table
   * @param {{message(message: Message): void, dropped(): void, closed(reason: string): void}} listener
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
        this.#wait = 250;
        this.#isWelcome = true;
        for (const waiting of this.#unsent.splice(0)) this.send(waiting);
      }
      this.listener.message(message);
    };
    socket.onclose = ({ code, reason }) => {
      this.#isWelcome = false;
      if (code >= 4000 && code !== TOO_SLOW) return this.listener.closed(reason);
      this.listener.dropped();
      setTimeout(() => (this.socket = this.#open()), this.#wait);
      this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
    };
    return socket;
  }
}
