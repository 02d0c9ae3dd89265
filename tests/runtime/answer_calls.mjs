// Reads a call on each line, with tabs between its parts, and prints each reply.
// The argument is an export's folder.
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { open, RequestError } = await import(pathToFileURL(`${process.argv[2]}/railbird.mjs`));
const cast = await open();
for await (const line of createInterface({ input: process.stdin })) {
  const [name, ...given] = line.split("\t");
  try {
    console.log(JSON.stringify(name === "memory" ? cast.memoryBytes : (cast[name](...given) ?? null)));
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    console.log(JSON.stringify({ field: error.field, detail: error.detail }));
  }
}
