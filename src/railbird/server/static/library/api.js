/** Calls to the library, with the secrets that open our own cards from live tables. */

import { api } from "../shared/api.js";
import { secretsHeader } from "../table/kept.js";

/** @typedef {Record<string, string | number | null | undefined>} Query */

/** Without whatever is blank. @param {Query} query */
export function queryOf(query) {
  return new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value || value === 0 ? [[key, String(value)]] : [])));
}

/** @param {string} path @param {Query} [query] @param {string} [method] */
export function askLibrary(path, query = {}, method = "GET") {
  return api(`/v1/library${path}?${queryOf(query)}`, { method, headers: secretsHeader() });
}
