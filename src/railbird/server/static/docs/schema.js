/** An OpenAPI schema, as a table of fields. */

import { el } from "../shared/dom.js";

/** @typedef {Record<string, any>} Schema */

/** Text in which `backticks` mark code. @param {string} [text] */
export function prose(text = "") {
  return text.split("`").map((part, at) => (at % 2 ? el("code", {}, part) : part));
}

export class Schemas {
  /** @param {Record<string, Schema>} named The document's components. */
  constructor(named) {
    this.named = named;
  }

  /** The schema itself, past a reference or a choice between it and null. @param {Schema} schema @returns {Schema} */
  resolve({ $ref, anyOf, ...own }) {
    /** @type {Schema[]} */
    const choices = (anyOf ?? []).filter((/** @type {Schema} */ choice) => choice.type !== "null");
    if ($ref) return { ...this.named[$ref.split("/").pop()], ...own };
    if (choices.length === 1) return { ...this.resolve(choices[0]), ...own };
    return choices.length ? { type: choices.map((choice) => this.#typeOf(choice)).join(" or "), ...own } : own;
  }

  /** The least that a body must hold. @param {Schema} given @returns {unknown} */
  sample(given) {
    const schema = this.resolve(given);
    if (schema.examples) return schema.examples[0];
    if (schema.type === "array") return [this.sample(schema.items ?? {})];
    if (schema.type !== "object") return schema.enum?.[0] ?? (schema.type === "string" ? "" : (schema.minimum ?? 0));
    return Object.fromEntries((schema.required ?? []).map((/** @type {string} */ name) => [name, this.sample(schema.properties[name])]));
  }

  /** Null for a schema that lists no fields. @param {Schema} schema @param {boolean} isRequest */
  table(schema, isRequest) {
    const rows = this.#rows(schema, "", isRequest);
    return rows.length ? el("dl", {}, rows) : null;
  }

  /** @param {Schema} given @param {string} prefix @param {boolean} isRequest @returns {HTMLElement[]} */
  #rows(given, prefix, isRequest) {
    const { properties = {}, required = [] } = this.resolve(given);
    const neededFirst = Object.entries(properties).sort(([a], [b]) => Number(required.includes(b)) - Number(required.includes(a)));
    return neededFirst.flatMap(([name, part]) => {
      const field = this.resolve(/** @type {Schema} */ (part));
      const usual = isRequest && Boolean(field.default) && JSON.stringify(field.default) !== "[]" && el("small", {}, ` By default, ${JSON.stringify(field.default)}.`);
      const head = [el("code", {}, el("span", { class: "muted" }, prefix), name), isRequest && required.includes(name) && el("small", { class: "needed" }, "required")];
      const row = el("div", {}, el("dt", {}, head), el("dd", {}, el("span", { class: "type" }, this.#typeOf(field)), " ", prose(field.description), usual));
      return [row, ...(field.items ? this.#rows(field.items, `${prefix}${name}[].`, isRequest) : this.#rows(field, `${prefix}${name}.`, isRequest))];
    });
  }

  /** @param {Schema} given @returns {string} */
  #typeOf(given) {
    const schema = this.resolve(given);
    if (schema.enum) return schema.enum.join(" | ");
    return schema.type === "array" ? `${this.#typeOf(schema.items ?? {})}[]` : (schema.type ?? "any");
  }
}
