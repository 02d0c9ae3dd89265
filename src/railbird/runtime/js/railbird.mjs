/** Railbird's characters, in the browser or in Node. The types are in railbird.d.mts. */

export class RequestError extends Error {
  constructor({ field, detail }) {
    super(`${field}: ${detail}`);
    Object.assign(this, { name: "RequestError", field, detail });
  }
}

export async function open({ wasm } = {}) {
  let memory;
  const system = {
    random_get: (at, size) => (crypto.getRandomValues(new Uint8Array(memory.buffer, at, size)), 0),
  };
  // The C library asks for files and a console, which the runtime never uses.
  const wasi_snapshot_preview1 = new Proxy(system, { get: (calls, name) => calls[name] ?? (() => 0) });
  const { instance } = await WebAssembly.instantiate(wasm ?? (await shipped()), { wasi_snapshot_preview1 });
  const runtime = instance.exports;
  memory = runtime.memory;
  runtime._initialize();
  const cast = runtime.railbird_open();
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();

  function copied(text) {
    const bytes = encoder.encode(`${text}\0`);
    const at = runtime.malloc(bytes.length) >>> 0;
    if (at) new Uint8Array(memory.buffer).set(bytes, at);
    return at;
  }

  function ask(name, ...texts) {
    const given = texts.map(copied);
    const start = runtime[`railbird_${name}`](cast, ...given) >>> 0;
    const bytes = new Uint8Array(memory.buffer);
    const reply = JSON.parse(decoder.decode(bytes.subarray(start, bytes.indexOf(0, start))));
    for (const at of given) runtime.free(at);
    if (runtime.railbird_refused(cast)) throw new RequestError(reply);
    return reply;
  }

  const { bots, career, gestures, lines } = ask("about");
  return {
    bots,
    career,
    gestures,
    lines,
    decide: (request) => ask("decide", asJson(request)),
    record: (hand) => ask("record", asJson(hand)),
    save: (table) => ask("save", asId(table)),
    restore: (table, state) => ask("restore", asId(table), asJson(state)),
    forget: (table) => void ask("forget", asId(table)),
    get memoryBytes() {
      return memory.buffer.byteLength;
    },
  };
}

async function shipped() {
  const url = new URL("./railbird.wasm", import.meta.url);
  if (url.protocol === "file:" && globalThis.process?.versions?.node) {
    const files = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} could not be loaded: ${response.status}`);
  return response.arrayBuffer();
}

function asId(table) {
  if (typeof table !== "string") throw new RequestError({ field: "table", detail: "input should be a string" });
  return table;
}

function asJson(message) {
  if (typeof message === "string") return message;
  // JSON has no BigInt, and would turn NaN into null, and so into a field that was never given.
  const isOdd = (value) => typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value));
  const exact = (_, value) => (isOdd(value) ? String(value) : value);
  try {
    return JSON.stringify(message, exact) ?? "null";
  } catch (error) {
    throw new RequestError({ field: "body", detail: `not valid JSON: ${error.message}` });
  }
}
