import shutil

from history_samples import SAMPLES, sample


def results(run):
    return [(hand["id"], hand["pot"], hand["finishing_stacks"]) for hand in run.json["hands"]]


def test_json_lists_every_hand_and_errors_set_the_status(cli, tmp_path):
    path = tmp_path / "hands.txt"
    text = sample("ggpoker.txt").replace("calls $0.95", "calls $0.9")
    path.write_text(text + text.replace("PLO (", "PLO-5 ("))
    run = cli("replay", path, "--json")
    assert run.status == 1
    assert [hand["status"] for hand in run.json["hands"]] == ["error", "ok", "error", "skipped"]
    assert run.json["hands"][1] == {
        "file": str(path),
        "line": 27,
        "id": "OM9000000002",
        "status": "ok",
        "reason": None,
        "site": "GGPoker",
        "players": ["Hero", "12345678", "a1b2c3d4"],
        "pot": 10,
        "rake": 0,
        "finishing_stacks": [206, 198, 196],
        "net": [6, -2, -4],
        "currency": "USD",
        "time": "2024-03-01T20:01:00",
    }
    assert f"{path}:15: hand RC9000000001: 12345678 puts in 0.9, but a call is 0.95" in run.err


def test_the_table_counts_by_site(cli):
    run = cli("replay", SAMPLES)
    assert run.status == 0
    assert ["PokerStars", "4", "4", "0", "0"] in [line.split() for line in run.out.splitlines()]


def test_conversion_round_trips(cli, tmp_path):
    first = cli("replay", SAMPLES, "--to", tmp_path / "all.phhs", "--json")
    again = cli("replay", tmp_path / "all.phhs", "--json")
    assert [r[1:] for r in results(again)] == [r[1:] for r in results(first)]


def test_conversion_never_destroys_a_file(cli, tmp_path):
    source = shutil.copy(SAMPLES / "hands.phhs", tmp_path)
    assert cli("replay", tmp_path, "--to", source).status == 2
    (tmp_path / "junk.txt").write_text("junk")
    assert cli("replay", tmp_path / "junk.txt", "--to", source).status == 1
    assert (tmp_path / "hands.phhs").read_bytes() == (SAMPLES / "hands.phhs").read_bytes()


def test_a_missing_path_is_a_wrong_call_and_an_empty_folder_an_error(cli, tmp_path):
    assert cli("replay", tmp_path / "gone").status == 2
    run = cli("replay", tmp_path, "--json")
    assert (run.status, run.json) == (1, {"hands": []})
    assert "there are no hands" in run.err
