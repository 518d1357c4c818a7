"""The memory and cores of this process are those of its own control group, and its parents."""

import os
import sys
import threading

import pytest

from knight.runtime import machine, threads

V2 = "0::/slurm/job 7/step\n"
V1 = "5:memory:/slurm/job\n4:cpu,cpuacct:/other\n1:name=systemd:/third\n"


@pytest.fixture
def system(tmp_path, monkeypatch):
    def lay_out(memberships, files):
        for name, text in {"memberships": memberships, **files}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    monkeypatch.setattr(machine, "_ROOT", str(tmp_path))
    monkeypatch.setattr(machine, "_MEMBERSHIPS", str(tmp_path / "memberships"))
    monkeypatch.setattr(machine, "_core_quotas", machine._core_quotas.__wrapped__)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    return lay_out


@pytest.mark.parametrize(
    ("memberships", "files"),
    [
        (V2, {"slurm/job 7/step/memory.max": "5000\n", "slurm/memory.max": "9000\n"}),
        (V2, {"slurm/job 7/step/memory.max": "max\n", "slurm/job 7/memory.max": "5000\n"}),
        (V2, {"memory.max": "5000\n", "slurm/job 8/memory.max": "10\n"}),
        (
            V1,
            {
                "memory/slurm/memory.limit_in_bytes": "5000",
                "memory/other/memory.limit_in_bytes": "1",
            },
        ),
        (V1, {"memory/memory.limit_in_bytes": "5000\n"}),
        ("nonsense", {"memory.max": "5000\n"}),
    ],
)
def test_memory(system, memberships, files):
    system(memberships, files)
    assert machine.total_memory.__wrapped__() == 5000


@pytest.mark.parametrize(
    ("memberships", "files", "cores"),
    [
        (V2, {"slurm/cpu.max": "250000 100000\n"}, 3),
        (V2, {"slurm/cpu.max": "max 100000\n"}, 8),
        (V2, {"cpu.max": "9000000 100000\n"}, 8),
        (V1, {"cpu/other/cpu.cfs_quota_us": "50\n", "cpu/other/cpu.cfs_period_us": "100\n"}, 1),
        (V1, {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100\n"}, 8),
    ],
)
def test_cores(system, memberships, files, cores):
    system(memberships, files)
    assert machine.usable_cores() == cores


@pytest.mark.skipif(sys.platform == "emscripten", reason="WebAssembly has no threads")
def test_what_a_helping_thread_raises_is_raised():
    failed = threading.Event()

    def work(part):
        if threading.current_thread() is caller:
            assert failed.wait(30)
        else:
            failed.set()
            raise MemoryError

    caller = threading.current_thread()
    with pytest.raises(MemoryError):
        threads.share(work, range(10), 2, lambda: None)
