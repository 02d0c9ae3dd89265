"""Bot files that the server is started with."""

import subprocess
import sys

import httpx
import pytest

from railbird.store.saved_bots import read_bots

HAND = {
    "small_blind": 1,
    "big_blind": 2,
    "button": 0,
    "seat": 0,
    "players": [{"stack": 200}, {"stack": 200}],
    "hole": "7c2d",
}
ANY_TWO = 'extends = "nit"\nopen_width = 1\nmixing = 0'


def test_serve_offers_a_file_by_its_name(tmp_path):
    (tmp_path / "Old Tom.toml").write_text(ANY_TWO)
    (tmp_path / "random.py").write_text("raise SystemExit('a worker imported the wrong module')")
    command = [sys.executable, "-P", "-m", "railbird", "serve", "Old Tom.toml", "--port", "0"]
    with subprocess.Popen(
        [*command, "--data", "data"], cwd=tmp_path, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = server.stdout.readline().split()[-1]
            assert server.stdout.readline().split()[-1] == f"{url}?seat=old_tom"
            with httpx.Client(base_url=url, timeout=60, trust_env=False, verify=False) as http:
                tom, nit, file = [
                    http.post("/v1/decide", json=HAND | {"bot": bot}).json()
                    for bot in ("old_tom", "nit", "Old Tom.toml")
                ]
                assert (tom["action"], nit["action"]) == ("raise", "fold")
                assert file["field"] == "bot" and "railbird serve NAME.toml" in file["detail"]
                http.post("/v1/rooms", json={"bots": ["old_tom@skill=0.2"]}).raise_for_status()
        finally:
            server.kill()
    assert not list(tmp_path.glob("data/personas/*"))


def test_a_given_file_hides_a_saved_persona_and_neither_can_be_changed(serve, tmp_path):
    saved, given = tmp_path / "personas" / "tom.toml", tmp_path / "tom.toml"
    saved.parent.mkdir()
    saved.write_text('extends = "nit"')
    given.write_text(ANY_TWO)
    http = serve(bots=read_bots([given])).http
    assert http.post("/v1/decide", json=HAND | {"bot": "tom"}).json()["action"] == "raise"
    persona = {"bot": "kettle", "name": "tom", "replace": True}
    assert http.post("/v1/studio/personas", json=persona).status_code == 409
    assert http.delete("/v1/bots/tom").status_code == 409
    assert (saved.read_text(), given.read_text()) == ('extends = "nit"', ANY_TWO)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (["absent.toml"], "absent.toml: No such file"),
        (["mine.py:act"], "`railbird connect` seats your own code"),
        (["tuned.toml"], "`railbird connect` seats your own code"),
        (["nit.toml"], "rename nit.toml: 'nit' is a preset"),
        (["Иван.toml"], "rename Иван.toml: use up to 40"),
        (["a b.toml", "a_b.toml"], "an earlier file is also 'a_b'"),
    ],
)
def test_a_file_that_cannot_be_offered_is_a_wrong_call(cli, tmp_path, monkeypatch, files, cause):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("railbird.server.run.listen", lambda *_: pytest.fail("it started"))
    for name in ("nit", "Иван", "a b", "a_b"):
        (tmp_path / f"{name}.toml").write_text(ANY_TWO)
    (tmp_path / "mine.py").write_text("def act(view): return view.legal.check_or_fold()")
    (tmp_path / "tuned.toml").write_text('extends = "mine.py:act"')
    run = cli("serve", *files, "--data", tmp_path)
    assert run.status == 2 and cause in run.err, run.err
