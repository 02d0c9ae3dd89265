"""Many live tables on one server, on loopback: errors, memory and the wait for an answer.

    python benchmarks/tables.py [--tables 200] [--seconds 240] [--pace 1] [--long-requests 8]

Each table has five house bots and one client, which checks, calls small bets and at times asks
for a hint. Memory is the resident size of the server's processes. It grows while the bots'
bounded caches fill, so judge it by the last third of a run with `--pace 0`.
`--long-requests` keeps that many of the slowest `/v1/decide` in flight beside the tables.
The exit status is 1 if anything failed or a table finished no hand.
"""

import argparse
import asyncio
import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field

import httpx
import psutil
from timing import waiting
from websockets.asyncio.client import connect

BOTS = ["g5", "g48", "kettle", "magpie", "wildfire"]
SAMPLES = 12


@dataclass
class Tally:
    hands: dict[int, int] = field(default_factory=dict)
    waits: list[float] = field(default_factory=list)
    hint_waits: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    long_requests: int = 0


def longest_question(number):
    """Ten players, and a raising war of as many actions as a request may hold."""
    first = 4 + number % 50_000  # No two are alike, so that no cache answers.
    actions = [{"seat": (n + 2) % 10, "action": "raise", "to": first * (n + 1)} for n in range(500)]
    players = [{"name": f"P{seat}", "stack": 10**8} for seat in range(10)]
    table = {"small_blind": 1, "big_blind": 2, "button": 9, "players": players}
    return table | {"bot": "g5", "seat": 2, "hole": "AhKh", "actions": actions}


async def keep_asking(url, tally):
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        while True:
            tally.long_requests += 1
            question = longest_question(tally.long_requests)
            (await http.post("v1/decide", json=question)).raise_for_status()


async def sit(url, number, table, tally, hint_share):
    rng, sent, asked = random.Random(number), None, 0.0
    address = f"{url.replace('http', 'ws')}v1/rooms/{table['id']}/socket"
    async with connect(address, proxy=None, open_timeout=60) as socket:
        await socket.send(json.dumps({"type": "hello", "secret": table["secret"]}))
        async for text in socket:
            message = json.loads(text)
            if message["type"] == "error":
                tally.errors.append(message["detail"])
            elif message["type"] == "table":
                tally.hands[number] = message["hands"]
            elif message["type"] == "hand":
                if sent:
                    tally.waits.append(time.perf_counter() - sent)
                    sent = None
                if message["turn"]:
                    action = "fold" if message["legal"]["to_call"] > 60 else "call"
                    move = json.dumps({"type": "act", "turn": message["turn"], "action": action})
                    if rng.random() < hint_share:
                        asked = time.perf_counter()
                        await socket.send('{"type": "hint"}')
                    else:
                        sent = time.perf_counter()
                        await socket.send(move)
            elif message["type"] == "hint":
                sent = time.perf_counter()
                tally.hint_waits.append(sent - asked)
                await socket.send(move)
    tally.errors.append(f"table {number} was closed")


async def run(url, server, arguments):
    tally, sitters, memory = Tally(), [], []
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        for number in range(arguments.tables):
            options = {"bots": BOTS, "host_name": f"P{number}", "pace": arguments.pace}
            answer = await http.post("v1/rooms", json=options | {"reset_stacks": True})
            table = answer.raise_for_status().json()
            sitters.append(asyncio.create_task(sit(url, number, table, tally, arguments.hints)))
    sitters += [
        asyncio.create_task(keep_asking(url, tally)) for _ in range(arguments.long_requests)
    ]
    print("seconds    hands   memory MB   server CPU s")
    for sample in range(1, SAMPLES + 1):
        await asyncio.sleep(arguments.seconds / SAMPLES)
        processes = [server, *server.children()]
        memory.append(sum(each.memory_info().rss for each in processes) / 2**20)
        hands, cpu = sum(tally.hands.values()), sum(sum(each.cpu_times()[:2]) for each in processes)
        elapsed = sample * arguments.seconds / SAMPLES
        print(f"{elapsed:7.0f} {hands:8,} {memory[-1]:11.1f} {cpu:14.1f}", flush=True)
    for sitter in sitters:
        sitter.cancel()
    endings = await asyncio.gather(*sitters, return_exceptions=True)
    tally.errors += [repr(ending) for ending in endings if isinstance(ending, Exception)]
    return tally, memory


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=240)
    parser.add_argument("--pace", type=float, default=1, help="1 is a person's; 0 has no pauses")
    parser.add_argument("--hints", type=float, default=0.05, help="the share of turns")
    parser.add_argument("--long-requests", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryFile("w+") as log:
        command = [sys.executable, "-m", "railbird", "serve", "--port", "0", "--data", data]
        command += ["--max-tables", str(arguments.tables)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log, text=True) as server:
            try:
                url = server.stdout.readline().split()[-1]
                tally, memory = asyncio.run(run(url, psutil.Process(server.pid), arguments))
            finally:
                server.send_signal(signal.SIGINT)
        log.seek(0)
        tally.errors += log.read().splitlines()

    fewest = min(tally.hands.get(number, 0) for number in range(arguments.tables))
    print(f"{arguments.tables} tables, of which the slowest finished {fewest} hands")
    print(f"actions: {waiting(tally.waits)}")
    if tally.hint_waits:
        print(f"hints: {waiting(tally.hint_waits)}")
    if arguments.long_requests:
        print(f"{tally.long_requests:,} long requests were sent")
    print(f"memory in the last third: {memory[-1 - SAMPLES // 3]:.1f} to {memory[-1]:.1f} MB")
    print(f"{len(tally.errors)} errors", *tally.errors[:20], sep="\n")
    sys.exit(1 if tally.errors or not fewest else 0)


if __name__ == "__main__":
    main()
