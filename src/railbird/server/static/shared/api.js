/** Calls to the server, with its token. */

const TOKEN_KEY = "railbird.token";

// The token comes after the `#`, which a browser never sends, and then leaves the address bar.
const given = new URLSearchParams(location.hash.slice(1)).get("token");
if (given) {
  localStorage.setItem(TOKEN_KEY, given);
  history.replaceState(null, "", location.pathname + location.search);
}

export const token = localStorage.getItem(TOKEN_KEY) ?? "";

/** A route's whole address. A proxy may have put the server under a path of its own. @param {string} path */
export const urlOf = (path) => new URL(`.${path}`, location.href).href;

export class ApiError extends Error {
  /** @param {string} message @param {number} status @param {string} [field] */
  constructor(message, status, field) {
    super(message);
    this.status = status;
    this.field = field;
  }
}

/**
 * The answer's JSON, its text, or a zip file's bytes. A refusal is thrown as an `ApiError`.
 * @param {string} path
 * @param {{method?: string, body?: unknown, signal?: AbortSignal, headers?: Record<string, string>}} [options]
 *   A body makes it a POST, and goes as JSON unless it is a file.
 * @returns {Promise<any>}
 */
export async function api(path, { method, body, signal, headers = {} } = {}) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(urlOf(path), {
    method: method ?? (body === undefined ? "GET" : "POST"),
    body: isJson ? JSON.stringify(body) : body,
    signal,
    headers: {
      ...(isJson && { "content-type": "application/json" }),
      ...(token && { authorization: `Bearer ${token}` }),
      ...headers,
    },
  }).catch((error) => {
    throw signal?.aborted ? error : new ApiError("The server does not answer.", 0);
  });
  if (response.headers.get("content-type")?.includes("zip")) return response.blob();
  const text = await response.text();
  const answer = text && response.headers.get("content-type")?.includes("json") ? JSON.parse(text) : text;
  if (response.ok) return answer;
  if (response.status === 401) {
    throw new ApiError("This server needs its token: open the whole link that you were given.", 401);
  }
  throw new ApiError(answer.detail ?? response.statusText, response.status, answer.field);
}
