/** The Table page: a table when the address names one, and otherwise the lobby. */

import { byId, fill } from "../shared/dom.js";
import { lobby } from "./lobby.js";
import { Room } from "./room.js";
import { notice } from "./widgets.js";

const query = new URLSearchParams(location.search);
const table = query.get("table");
try {
  fill(byId("main"), table ? await Room.enter(table) : await lobby(query));
} catch (error) {
  fill(byId("main"), notice(table ? "This table is not open" : "The lobby is not open", error));
}
