/** The Table page: a table when the address names one, and otherwise the lobby. */

import { ApiError } from "../shared/api.js";
import { byId, fill } from "../shared/dom.js";
import { lobby } from "./lobby.js";
import { Room } from "./room.js";
import { notice } from "./widgets.js";

const RETRY_MILLISECONDS = 3000;

const query = new URLSearchParams(location.search);
const table = query.get("table");

async function enter() {
  try {
    fill(byId("main"), table ? await Room.enter(table) : await lobby(query));
  } catch (error) {
    const mayPass = table && error instanceof ApiError && [0, 502, 503, 504].includes(error.status);
    const title = mayPass ? "Waiting for this table" : table ? "This table is not open" : "The lobby is not open";
    fill(byId("main"), notice(title, error));
    if (mayPass) setTimeout(enter, RETRY_MILLISECONDS);
  }
}

await enter();
