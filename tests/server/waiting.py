"""Waiting for work that goes on in another process."""

import time

import pytest


def until(condition):
    """The first true value of `condition`."""
    for _ in range(1200):
        if found := condition():
            return found
        time.sleep(0.1)
    pytest.fail("it never happened")


def settled(live, address):
    """A job or a sweep, once it no longer runs."""
    return until(lambda: (now := live.http.get(address).json())["state"] != "running" and now)


def result_of(live, path, body):
    started = live.http.post(path, json=body).raise_for_status().json()
    job = settled(live, f"/v1/jobs/{started['id']}")
    assert job["state"] == "done", job["error"]
    return job["result"]
