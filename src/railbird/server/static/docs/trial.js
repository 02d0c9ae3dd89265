/** Trying a route from the page. */

import { action, field } from "../bench/controls.js";
import { api, ApiError, urlOf } from "../shared/api.js";
import { el, fill, toast } from "../shared/dom.js";

/** @typedef {import("./schema.js").Schema} Schema */

const LONGEST_ANSWER = 20_000;

/** Indented JSON, with each innermost object or list on one line where it is short. @param {unknown} value */
function written(value) {
  return JSON.stringify(value, null, 2).replace(/[{[]\n[^{}[\]]*\n *[}\]]/g, (part) => {
    const line = part.replace(/,\n */g, ", ").replace(/\n */g, "");
    return line.length < 52 ? line : part;
  });
}

/** @param {string} method @param {string} path @param {Schema[]} parameters @param {unknown} example Undefined where there is no body. */
export function trial(method, path, parameters, example) {
  const inputs = parameters.map(({ name }) => el("input", { name, autocapitalize: "none" }));
  const text = example === undefined ? "" : written(example);
  const body = el("textarea", { value: text, rows: Math.min(22, text.split("\n").length + 1), spellcheck: "false", wrap: "off", "aria-label": "The body" });
  const answer = el("pre", { class: "answer", role: "status" });

  function address() {
    let filled = path;
    const query = new URLSearchParams();
    parameters.forEach((parameter, at) => {
      if (parameter.in === "path") filled = filled.replace(`{${parameter.name}}`, encodeURIComponent(inputs[at].value));
      else if (parameter.in === "query" && inputs[at].value) query.set(parameter.name, inputs[at].value);
    });
    return query.size ? `${filled}?${query}` : filled;
  }

  const headers = () => parameters.flatMap(({ name, in: place }, at) => (place === "header" && inputs[at].value ? [[name, inputs[at].value]] : []));

  async function send() {
    try {
      const content = text ? new Blob([body.value], { type: "application/json" }) : undefined;
      const found = await api(address(), { method, body: content, headers: Object.fromEntries(headers()) });
      fill(answer, (typeof found === "string" ? found || "Done." : written(found)).slice(0, LONGEST_ANSWER));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(answer, el("span", { class: "bad" }, `${error.status}: ${error.message}`));
    }
  }

  async function copy() {
    const data = text && ` -H 'content-type: application/json' -d '${body.value.replaceAll("'", "'\\''")}'`;
    const sent = headers().map(([name, value]) => ` -H '${name}: ${value.replaceAll("'", "")}'`).join("");
    await navigator.clipboard.writeText(`curl -X ${method} '${urlOf(address()).replaceAll("'", "%27")}'${sent}${data}`);
    toast("Copied.");
  }

  const buttons = el("div", { class: "row" }, action("Send", send, "primary"), isSecureContext && action("Copy as curl", copy, "quiet"));
  return el("div", { class: "stack trial" }, el("h3", {}, "Try it"), inputs.map((input) => field(input.name, input)), text && body, buttons, answer);
}
