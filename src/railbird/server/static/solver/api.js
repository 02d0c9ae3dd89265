/** Calls to the server, with the secrets that open solutions of our own hands from live tables. */

import { api as call } from "../shared/api.js";
import { secretsHeader } from "../table/kept.js";

/** @type {typeof call} */
export const api = (path, options) => call(path, { ...options, headers: secretsHeader() });
