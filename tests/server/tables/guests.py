"""A client of the table's protocol that keeps all it receives."""

import json
from contextlib import ExitStack

from websockets.sync.client import connect

PATIENCE = 30


class Guest:
    def __init__(self, table, secret=None, **connecting):
        self.table = table
        self.received = []
        self.socket = table.sockets.enter_context(
            connect(table.socket_url, proxy=None, max_queue=None, **connecting)
        )
        self.send("hello", secret=secret)
        self.secret = self.next("welcome")["secret"]
        self.first_table = self.next("table")

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def read(self):
        self.received.append(json.loads(self.socket.recv(PATIENCE)))
        return self.received[-1]

    def next(self, kind, wanted=lambda message: True):
        while True:
            message = self.read()
            if message["type"] == kind and wanted(message):
                return message

    def sit(self, name, chair=None):
        self.send("sit", name=name, chair=chair)
        self.next("table", lambda table: table["chair"] is not None)
        return self

    def hand_in_play(self):
        hand = next((m for m in reversed(self.received) if m["type"] == "hand"), None)
        return None if hand is None or hand["result"] else hand

    def turn(self):
        return self.next("hand", lambda hand: hand["turn"])

    def act(self, hand, action="call", to=None):
        self.send("act", turn=hand["turn"], action=action, to=to)

    def refused(self, kind, **fields):
        self.send(kind, **fields)
        return self.next("error")

    def get(self, path=""):
        return self.table.http.get(self.table.path + path, headers={"x-secret": self.secret})


class Table:
    """Without pauses, unless `pace` is given."""

    def __init__(self, server, **options):
        answer = server.http.post("/v1/rooms", json={"pace": 0, **options})
        assert answer.status_code == 201, answer.text
        self.id, self.secret = answer.json()["id"], answer.json()["secret"]
        self.path = f"/v1/rooms/{self.id}"
        self.sockets = ExitStack()
        self.move_to(server)

    def move_to(self, server):
        self.http = server.http
        self.link = f"{server.url}/?table={self.id}"
        self.socket_url = f"{server.url.replace('http', 'ws')}{self.path}/socket"

    def guest(self, name=None, chair=None):
        return Guest(self).sit(name, chair) if name else Guest(self)

    def host(self):
        return Guest(self, self.secret)

    def state(self):
        return self.http.get(self.path).json()


def play_hand(guests, choose=Guest.act):
    """Follow one hand to its end, in step. Returns its last message as the first guest got it."""
    answered = set()
    latest = {guest: guest.hand_in_play() for guest in guests}
    step = 0
    while True:
        for guest in guests:
            if latest[guest] is None or len(latest[guest]["events"]) < step:
                latest[guest] = guest.next("hand", lambda hand, n=step: len(hand["events"]) >= n)
            hand = latest[guest]
            if hand["turn"] and hand["turn"] not in answered:
                answered.add(hand["turn"])
                choose(guest, hand)
        if all(hand["result"] for hand in latest.values()):
            return latest[guests[0]]
        step += 1
