// Start `railbird serve`, then: node decide.mjs [ADDRESS]
// In a browser, start the server with --allow-origin and your page's origin.
const server = process.argv[2] ?? "http://127.0.0.1:8000";

async function post(path, body) {
  const response = await fetch(server + path, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

const hand = {
  table: "saloon",
  small_blind: 1,
  big_blind: 2,
  button: 0,
  players: ["Ann", "Bo", "Cy"].map((name) => ({ name, stack: 200 })),
  actions: [
    { seat: 0, action: "raise", to: 6 },
    { seat: 1, action: "fold" },
  ],
};

const answer = await post("/v1/decide", { ...hand, bot: "loose_aggressive", seat: 2, hole: "AhKh" });
console.log(`Cy: ${answer.action} to ${answer.to}, feeling ${answer.mood.label}`);

// Ann gives up. Post the finished hand, so that the table's bots learn from it.
hand.actions.push({ seat: 2, action: answer.action, to: answer.to }, { seat: 0, action: "fold" });
const table = await post("/v1/decide/hands", hand);
console.log(`Hands seen: ${table.hands}`);
