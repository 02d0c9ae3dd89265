/** A service worker, so that the game opens again with no network. */

const FILES = ["./", "style.css", "main.js", "game.js", "rules.js", "cast/railbird.mjs", "cast/railbird.wasm"];

async function freshOrKept(request) {
  const kept = await caches.open("tavern");
  try {
    const fresh = await fetch(request);
    if (fresh.ok) await kept.put(request.url.split("?")[0], fresh.clone());
    return fresh;
  } catch {
    return kept.match(request, { ignoreSearch: true });
  }
}

addEventListener("install", (event) => event.waitUntil(caches.open("tavern").then((kept) => kept.addAll(FILES))));
addEventListener("fetch", (event) => event.respondWith(freshOrKept(event.request)));
