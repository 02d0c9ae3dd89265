"""`POST /v1/decide` against an empty route of the same server, on loopback.

    python benchmarks/decide.py [--requests 4000] [--bot BOT]...

The requests are every turn of seeded six-handed hands, in order. Rates are requests per second of
the CPU time of all the server's processes, so the client's cost does not flatter the ratio; wall
rates are shown too.
"""

import argparse
import json
import multiprocessing
import socket
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
from timing import waiting

from railbird.arena.table import Table
from railbird.bots.spec import BotSpec
from railbird.cards.card import format_cards
from railbird.cards.variant import HOLDEM
from railbird.game.dealer import shuffled_deals
from railbird.game.rules import Setup

ROUNDS = 4


def serve(folder, pipe):
    from fastapi import APIRouter, Response

    from railbird.server import app
    from railbird.server.run import listen, web_server
    from railbird.server.settings import Limits, Settings

    extra = APIRouter()

    @extra.post("/empty")
    async def empty():
        return Response()

    @extra.post("/cpu")
    async def cpu():
        thinkers = psutil.Process().children()
        return time.process_time() + sum(sum(each.cpu_times()[:2]) for each in thinkers)

    app.ROUTERS.insert(0, extra)
    settings = Settings(folder, folder / "profiles", limits=Limits(requests_per_second=10**6))
    listener = listen("127.0.0.1", 0)
    pipe.send(listener.getsockname()[1])
    web_server(app.create_app(settings), settings.limits).run([listener])


def questions(bot, count):
    names = [f"P{seat}" for seat in range(6)]
    table = Table([BotSpec.parse(bot)] * 6, names, range(6))
    asked = []

    def note(hand, view, answer):
        question = {
            "bot": bot,
            "seed": 1,
            "small_blind": 50,
            "big_blind": 100,
            "button": 5,
            "seat": view.seat,
            "players": [{"name": name, "stack": 10_000} for name in names],
            "hole": format_cards(view.hole),
            "board": format_cards(view.board),
            "actions": [{"seat": a.seat, "action": a.kind, "to": a.to} for a in view.actions],
        }
        asked.append(json.dumps(question).encode())

    table.witness = note
    for number, deal in enumerate(shuffled_deals(np.random.default_rng(1), 6, HOLDEM)):
        table.play(Setup.standard(names, [10_000] * 6), deal, number)
        if len(asked) >= count:
            break
    return asked[:count]


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=30)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.stream = self.socket.makefile("rb")

    def post(self, path, body=b""):
        head = f"POST {path} HTTP/1.1\r\nhost: 127.0.0.1\r\ncontent-length: {len(body)}\r\n\r\n"
        self.socket.sendall(head.encode() + body)
        status, length = self.stream.readline(), 0
        while line := self.stream.readline().strip():
            if line.startswith(b"content-length:"):
                length = int(line.partition(b":")[2])
        answer = self.stream.read(length)
        assert b" 200 " in status, answer
        return answer

    def timed(self, path, bodies, waits):
        """The server's CPU seconds, and the wall's."""
        cpu, wall = float(self.post("/cpu")), time.perf_counter()
        for body in bodies:
            sent = time.perf_counter()
            self.post(path, body)
            waits.append(time.perf_counter() - sent)
        return np.array([float(self.post("/cpu")) - cpu, time.perf_counter() - wall])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--requests", type=int, default=4000)
    parser.add_argument("--bot", action="append")
    options = parser.parse_args()
    bots = options.bot or ["loose_aggressive@skill=0.4", "g48", "g5"]
    size = max(1, options.requests // ROUNDS)
    asked = {bot: questions(bot, size * (ROUNDS + 1)) for bot in bots}
    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = multiprocessing.Pipe()
        server = multiprocessing.get_context("spawn").Process(
            target=serve, args=(Path(folder), theirs)
        )
        server.start()
        try:
            if not ours.poll(60):
                raise SystemExit("the server did not start")
            client = Client(ours.recv())
            for bot, bodies in asked.items():
                client.timed("/v1/decide", bodies[:size], [])
                empty, deciding, waits = 0, 0, []
                # In turns, so that a change in the machine's load falls on both alike.
                for start in range(size, len(bodies), size):
                    empty += client.timed("/empty", [b""] * size, [])
                    deciding += client.timed("/v1/decide", bodies[start : start + size], waits)
                for column, clock in enumerate(("server CPU", "wall")):
                    print(
                        f"{bot:28} {clock:10}  empty {size * ROUNDS / empty[column]:7,.0f}/s  "
                        f"decide {size * ROUNDS / deciding[column]:7,.0f}/s  "
                        f"ratio {empty[column] / deciding[column]:.2f}"
                    )
                print(f"{bot:28} {waiting(waits)}")
        finally:
            server.terminate()
            server.join()


if __name__ == "__main__":
    main()
