"""Counting on a real Dask cluster, on this machine's loopback interface."""

import os
import signal
import sys

import pytest

from knight import count_tours, measure
from knight.cli import main
from knight.cli.cluster import dask_executor

distributed = pytest.importorskip("distributed")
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


def test_a_lost_shard_is_no_fault_of_ours(client):
    with (
        pytest.raises(ConnectionError, match="lost a shard"),
        dask_executor(client.scheduler.address),
    ):
        raise distributed.CancelledError


def test_without_dask(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match="the 'dask' extra"), dask_executor("tcp://127.0.0.1:1"):
        pass
