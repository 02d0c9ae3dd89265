"""The example game, in Node and in a real Chromium."""

import json
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from programs import program
from railbird.embed.hand import finished
from railbird.embed.messages import FinishedHand, parse

EVENING = """
import { open } from "./cast/railbird.mjs";
import { Game } from "./game.js";
import { choices } from "./rules.js";
const cast = await open();
function record(told) {
  console.log(JSON.stringify([told, game.state.hand.seats]));
  return cast.record(told);
}
const game = new Game({ ...cast, record }, { seed: 1 });
for (let turn = 0; game.state.number <= 300; turn++) {
  const { hand } = game.state;
  if (hand.actor === null) game.nextHand();
  else if (hand.actor) game.play(game.ask());
  else {
    const { toCall, canRaise, least, most } = choices(hand);
    const action = canRaise && turn % 3 === 0 ? "raise" : toCall ? "call" : "check";
    game.play({ action, to: turn % 4 ? least : most });
  }
}
"""
PLAY_ON = """async (hand) => {
  const shown = (id) => [document.getElementById(id)].find((node) => node.checkVisibility());
  const number = () => JSON.parse(localStorage["tavern.save"]).state.number;
  while (number() < hand || !shown("call")) {
    (shown("call") || shown("next"))?.click();
    await new Promise((next) => setTimeout(next));
  }
  return localStorage["tavern.save"];
}"""


@pytest.fixture
def tavern(exported, tmp_path):
    example = Path(__file__).parents[2] / "examples" / "tavern"
    shutil.copytree(example, tmp_path / "tavern", ignore=shutil.ignore_patterns("cast"))
    return shutil.copytree(exported, tmp_path / "tavern" / "cast").parent


def test_its_rules_pay_what_ours_do(tavern):
    (tavern / "package.json").write_text('{"type": "module"}')
    (tavern / "evening.js").write_text(EVENING)
    done = subprocess.run([program("node"), tavern / "evening.js"], capture_output=True, text=True)
    assert len(done.stdout.splitlines()) == 300, done.stderr
    for told, seats in map(json.loads, done.stdout.splitlines()):
        hand = finished(parse(FinishedHand, told), 0)
        theirs = zip(told["players"], seats, strict=True)
        assert dict(zip(hand.setup.names, hand.stacks, strict=True)) == {
            player["name"]: seat["stack"] + seat["won"] for player, seat in theirs
        }


def test_it_resumes_exactly_with_the_network_off(tavern, new_page):
    handler = partial(SimpleHTTPRequestHandler, directory=tavern)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/?seed=5&pace=0"
        steady, stopped = new_page(url), new_page(url, phone=True)
        for page in (steady, stopped):
            page.wait_for_selector(".seat")
        stopped.evaluate("navigator.serviceWorker.ready.then(() => 0)")
        server.shutdown()
    stopped.context.set_offline(True)
    for hand in (4, 9, 17):
        saved = stopped.evaluate(PLAY_ON, hand)
        stopped.reload()
        stopped.wait_for_selector("#call")
        assert stopped.evaluate(PLAY_ON, hand) == saved
    saved = stopped.evaluate(PLAY_ON, 25)
    assert saved == steady.evaluate(PLAY_ON, 25)
    moods = [player.get("mood") for player in json.loads(saved)["table"]["players"]]
    assert len([mood for mood in moods if mood]) == 6
    assert any(mood["level"] > 0 for mood in moods if mood)
    assert stopped.evaluate("document.documentElement.scrollWidth") == 390
