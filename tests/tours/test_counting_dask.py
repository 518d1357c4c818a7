"""Counting on a real Dask cluster, on this machine's loopback interface."""

import os
import signal
import sys
import time

import pytest

from knight import GaveUpError, count_tours, measure
from knight.cli import main

distributed = pytest.importorskip("distributed")
tokenize = pytest.importorskip("dask.base").tokenize
pytestmark = pytest.mark.filterwarnings("ignore")  # Dask's own, about workers that die


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",  # with None, its health routes take port 8787
            scheduler_kwargs={"dashboard": False},
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_a_client_will_do_as_an_executor(client):
    assert count_tours((6, 7), closed=True, executor=client) == 1_067_638


def test_the_command(client, capsys):
    assert main(["count", "6", "--dask", client.scheduler.address]) == 0
    assert capsys.readouterr().out == "6637920\n"


def test_a_worker_is_killed_in_the_middle(client):
    workers, killed = client.run(os.getpid), []

    def kill_a_busy_one(stats):
        if stats.shards and not killed:
            killed.extend(
                [workers[name] for name, tasks in client.processing().items() if tasks][:1]
            )
            for worker in killed:
                os.kill(worker, getattr(signal, "SIGKILL", signal.SIGTERM))

    question = {"executor": client.get_executor(), "max_memory": 3_000_000}
    count, stats = measure(count_tours, 6, progress=kill_a_busy_one, **question)
    assert killed
    assert count == 6_637_920
    assert stats.shards > 9


def test_a_count_is_not_hit_by_the_cancellations_of_an_equal_one(client):
    keys = []

    class Recording:
        def submit(self, function, *arguments):
            keys.append(tokenize(*arguments))
            return client.get_executor().submit(function, *arguments)

    assert [count_tours(5, limit=2, executor=Recording()) for _ in range(3)] == [2, 2, 2]
    assert len(set(keys)) == len(keys) > 3


def running_shards(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())


def test_running_shards_stop_when_the_count_does(client):
    def interrupt(stats):
        if running_shards(client):
            raise GaveUpError("enough", stats)

    with pytest.raises(GaveUpError, match="enough"):
        count_tours(8, executor=client, progress=interrupt)  # A shard would take minutes.
    deadline = time.monotonic() + 30
    while running_shards(client):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def command(client, capsys, *words):
    status = main(["count", "6", "--dask", client.scheduler.address, *words])
    return status, capsys.readouterr().err.splitlines()


def raising(error):
    def fail(*arguments, **keywords):
        raise error

    return fail


@pytest.mark.parametrize(("run", "machine"), [("run_on_scheduler", "scheduler"), ("run", "worker")])
def test_a_machine_that_lacks_knight(run, machine, client, capsys, monkeypatch):
    monkeypatch.setattr(distributed.Client, run, raising(ImportError("No module named 'knight'")))
    status, (line,) = command(client, capsys)
    assert status == 2
    assert line.startswith(f"Error: the Dask {machine} ")
    assert "install knight-tour" in line


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (distributed.CancelledError(), "was lost"),
        (distributed.comm.CommClosedError(), "was lost"),
        (distributed.KilledWorker("a shard", None, 3), "keeps killing"),
    ],
)
def test_a_lost_shard_leaves_the_question_open(error, words, client, capsys, monkeypatch):
    monkeypatch.setattr(distributed.Client, "submit", raising(error))
    status, (line,) = command(client, capsys, "--quiet")
    assert status == 3
    assert words in line


def test_a_cluster_without_workers(client, capsys, monkeypatch):
    monkeypatch.setattr(distributed.Client, "nthreads", lambda self: {})
    status, (line, _) = command(client, capsys, "--closed")
    assert status == 0  # as it does when a worker joins
    assert "has no workers; waiting" in line


def test_without_dask(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["count", "6", "--dask", "tcp://127.0.0.1:1"]) == 2
    assert "the 'dask' extra" in capsys.readouterr().err
