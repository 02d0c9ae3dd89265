import errno
import os
import signal
from functools import partial

import psutil
import pytest

from railbird.errors import Conflict
from railbird.workers.jobs import Jobs
from server.job_tasks import await_file, crash, linger, refuse, stubborn, whoami, wind_down
from server.waiting import until


@pytest.fixture
def jobs(importable_tasks):
    running = Jobs()
    yield running
    running.close()


def test_a_job_runs_in_another_process(jobs):
    job = jobs.start("test", whoami, at_once=1)
    until(lambda: job.state != "running")
    assert job.state == "done" and job.result != os.getpid()


@pytest.mark.parametrize(("task", "error"), [(refuse, "no such player"), (crash, "ended early")])
def test_a_failure_has_a_cause(jobs, task, error):
    job = jobs.start("test", task, at_once=1)
    until(lambda: job.state != "running")
    assert job.state == "failed" and error in job.error


def test_a_stop_reaches_a_job_that_waits_and_frees_its_place(jobs, tmp_path):
    job = jobs.start("test", partial(linger, tmp_path / "farewell"), at_once=1)
    until(lambda: job.progress == "asleep" or job.error)
    with pytest.raises(Conflict, match="runs 1 test at a time"):
        jobs.start("test", whoami, at_once=1)
    job.stop()
    until(lambda: job.state == "stopped")
    assert (tmp_path / "farewell").read_text() == "tidied up"
    jobs.check_room("test", 1)


def test_a_job_that_cannot_start_fails_and_frees_its_place(jobs, monkeypatch):
    def no_files_left():
        raise OSError(errno.EMFILE, "Too many open files")

    monkeypatch.setattr("railbird.workers.jobs.Pipe", no_files_left)
    job = jobs.start("test", whoami, at_once=1)
    until(lambda: job.state == "failed")
    assert "Too many open files" in job.error
    jobs.check_room("test", 1)


def test_a_signal_for_the_whole_service_leaves_the_server_to_stop_a_job(jobs):
    job = jobs.start("test", stubborn, at_once=1, stop_seconds=0.5)
    until(lambda: job.progress)
    os.kill(job.progress, signal.SIGTERM)
    with pytest.raises(psutil.TimeoutExpired):
        psutil.Process(job.progress).wait(0.5)
    job.stop()
    until(lambda: job.state != "running")
    assert (job.state, job.error) == ("stopped", None)


def test_a_job_may_be_stopped_before_it_has_begun(jobs, tmp_path, capfd):
    job = jobs.start("test", partial(linger, tmp_path / "farewell"), at_once=1)
    job.stop()
    until(lambda: job.state == "stopped")
    assert "Traceback" not in capfd.readouterr().err


def test_a_job_that_ignores_a_stop_is_killed(jobs, monkeypatch):
    monkeypatch.setattr("railbird.workers.jobs.STOP_SECONDS", 0.5)
    job = jobs.start("test", stubborn, at_once=1)
    until(lambda: job.progress)
    job.stop()
    until(lambda: job.state == "stopped")
    with pytest.raises(ProcessLookupError):
        os.kill(job.progress, 0)


def test_a_job_may_take_its_time_to_stop_and_give_what_it_did(jobs, monkeypatch):
    monkeypatch.setattr("railbird.workers.jobs.STOP_SECONDS", 0.01)
    job = jobs.start("test", wind_down, at_once=1, stop_seconds=60)
    until(lambda: job.progress)
    assert jobs.running("test") == [job] and not jobs.running("other")
    job.stop()
    job.wait()
    assert (job.state, job.result, jobs.running()) == ("stopped", "a part", [])


def test_the_terminals_ctrl_c_is_left_to_the_server(jobs, tmp_path):
    job = jobs.start("test", partial(await_file, tmp_path / "go"), at_once=1)
    until(lambda: job.progress)
    os.kill(job.progress, signal.SIGINT)
    (tmp_path / "go").touch()
    until(lambda: job.state != "running")
    assert job.state == "done"
