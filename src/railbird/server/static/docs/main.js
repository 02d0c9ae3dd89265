/** The API's reference, drawn from the server's own OpenAPI document, with nothing from elsewhere. */

import { startPage } from "../bench/controls.js";
import { sentence } from "../bench/words.js";
import { api } from "../shared/api.js";
import { byId, el, fill } from "../shared/dom.js";
import { prose, Schemas } from "./schema.js";
import { trial } from "./trial.js";

/** @typedef {import("./schema.js").Schema} Schema */

const JSON_TYPE = "application/json";
const INTRODUCTION =
  "Bodies and answers are JSON. Chips are whole numbers, and a raise is the total for the street. " +
  "A refusal is a 4xx whose `detail` gives the cause, and whose `field` the place. " +
  "A server with a token wants `Authorization: Bearer TOKEN`.";

/** @param {Schemas} schemas @param {string} method @param {string} path @param {Schema} operation */
function route(schemas, method, path, { description, parameters = [], requestBody, responses }) {
  const request = requestBody?.content[JSON_TYPE];
  const answer = Object.entries(responses).find(([status]) => status.startsWith("2"))?.[1].content?.[JSON_TYPE];
  const parts = [
    ["Request", request && schemas.table(request.schema, true)],
    ["Answer", answer && schemas.table(answer.schema, false)],
  ];
  const reference = parts.flatMap(([title, table]) => (table ? [el("h3", {}, title), table] : []));
  const example = request && (request.example ?? schemas.sample(request.schema));
  const head = el("summary", {}, el("b", { class: `method ${method}` }, method), el("code", {}, path), el("span", { class: "muted" }, prose(description)));
  const body = el("div", { class: "route-body" }, reference.length > 0 && el("div", { class: "stack" }, reference), trial(method, path, parameters, example));
  return el("details", { class: "route", open: path === "/v1/decide", "data-route": `${method} ${path}` }, head, body);
}

startPage(byId("main"), async () => {
  const { info, paths, components } = await api("/openapi.json");
  const schemas = new Schemas(components.schemas);
  /** @type {Record<string, HTMLElement[]>} */
  const topics = {};
  for (const [path, methods] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(/** @type {Schema} */ (methods))) {
      (topics[operation.tags?.[0] ?? "other"] ??= []).push(route(schemas, method.toUpperCase(), path, operation));
    }
  }
  const links = Object.keys(topics).map((topic) => el("a", { href: `#${topic}` }, sentence(topic)));
  const title = el("div", { class: "row" }, el("h1", {}, "The API"), el("span", { class: "badge" }, info.version));
  const head = el("header", { class: "masthead" }, el("div", {}, title, el("p", { class: "muted lead" }, prose(INTRODUCTION))), el("a", { class: "button", href: "openapi.json" }, "openapi.json"));
  const sections = Object.entries(topics).map(([topic, routes]) => el("section", { id: topic, class: "stack" }, el("h2", {}, sentence(topic)), el("div", { class: "panel routes" }, routes)));
  fill(byId("main"), el("div", { class: "reference" }, el("nav", { "aria-label": "Topics" }, links), el("div", { class: "stack" }, head, sections)));
});
