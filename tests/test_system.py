"""Output that replaces a file all at once."""

import errno
import os
import stat
import sys

import pytest

from ilps.corpus.conllu.writer import write
from ilps.reading import read
from ilps.system import atomic_write
from tests.reading.helpers import CLEAN, chain, parsed


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "notes.conllu"
    path.write_bytes(CLEAN.encode())
    return path


def test_onto_its_own_input_through_a_link(path):
    path.chmod(0o640)
    link = path.with_name("link")
    link.symlink_to(path)
    with atomic_write(link) as file:
        file.writelines(write(s, *chain(s)).encode() for s in read(link))
    assert path.read_bytes() == parsed(CLEAN).encode()
    assert link.is_symlink()
    assert stat.S_IMODE(path.stat().st_mode) == 0o640


@pytest.mark.parametrize("fault", [KeyboardInterrupt, ValueError])
def test_an_interruption_leaves_nothing(path, fault):
    with pytest.raises(fault), atomic_write(path) as file:
        file.write(b"half")
        raise fault
    assert (path.read_bytes(), list(path.parent.iterdir())) == (CLEAN.encode(), [path])


def test_a_full_disk_leaves_nothing(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"), atomic_write(path) as file:
        file.write(b"all")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (CLEAN.encode(), [path])


def test_on_macos_the_drive_is_flushed_before_and_after_the_rename(path, monkeypatch):
    fcntl, flushed = pytest.importorskip("fcntl"), []

    def flush(descriptor, command):
        flushed.append((command, stat.S_ISDIR(os.fstat(descriptor).st_mode), path.read_bytes()))

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", flush)
    with atomic_write(path) as file:
        file.write(b"new")
    assert flushed == [(51, False, CLEAN.encode()), (51, True, b"new")]


def test_a_missing_folder_is_reported_by_the_name_given(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"out\.conllu'"):
        atomic_write(tmp_path / "absent" / "out.conllu").__enter__()


def test_a_pipe_is_written_straight(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        with atomic_write(pipe) as file:
            file.write(b"trees")
        assert reader.read() == b"trees"
    assert pipe.is_fifo()
