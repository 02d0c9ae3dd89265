// Times an export for benchmarks/runtime.py. Arguments: its folder, a file of requests, and how
// many decisions to make while watching memory.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, file, decisions] = process.argv.slice(2);
const requests = JSON.parse(readFileSync(file, "utf8"));
const began = performance.now();
const cast = await (await import(pathToFileURL(`${folder}/railbird.mjs`))).open();
const ready_ms = performance.now() - began;
cast.decide(requests[0]);
const first_answer_ms = performance.now() - began;

for (const request of requests) cast.decide(request);
const warm = process.cpuUsage();
for (const request of requests) cast.decide(request);
const { user, system } = process.cpuUsage(warm);

const memory = [];
for (let made = 0; made < Number(decisions); made++) {
  const request = requests[made % requests.length];
  try {
    // Every tenth is refused, and each names one of more tables than are remembered.
    cast.decide({ ...request, table: `t${made % 5000} ${request.game}`, ...(made % 10 ? {} : { hole: "AhAh" }) });
  } catch (error) {
    if (error.field !== "hole") throw error;
  }
  if ((made + 1) % (decisions / 10) === 0) memory.push(cast.memoryBytes);
}
console.log(JSON.stringify({ ready_ms, first_answer_ms, microseconds: (user + system) / requests.length, memory }));
