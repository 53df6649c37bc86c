"""Where ilps keeps files, how it replaces them, and how much of the machine it may use."""

import errno
import gc
import math
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

VERSION = "0.3.0"


def home() -> Path:
    """What users store lives here."""
    if named := os.environ.get("ILPS_HOME"):
        return Path(named).expanduser()
    from platformdirs import user_data_path

    return user_data_path("ilps", appauthor=False)


def cache_folder(name: str) -> Path | None:
    """A folder for files that can be made again, or None where nothing can be written."""
    from platformdirs import user_cache_path

    for folder in (user_cache_path("ilps", appauthor=False) / name, home() / "cache" / name):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError:
            continue
        if os.access(folder, os.W_OK):
            return folder
    return None


def usable_cores(cgroup: Path = Path("/sys/fs/cgroup")) -> int:
    """The cores that CPU affinity and a container's quota allow."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    for files in (["cpu.max"], ["cpu/cpu.cfs_quota_us", "cpu/cpu.cfs_period_us"]):
        try:
            quota, period = map(int, " ".join((cgroup / f).read_text() for f in files).split())
        except (OSError, ValueError):  # no such controller, or a quota of "max"
            continue
        if quota > 0:
            return min(cores or 1, math.ceil(quota / period))
    return cores or 1


@contextmanager
def atomic_write(path: Path | str) -> Iterator[BinaryIO]:
    """Write beside `path`, and rename on success. The old file stays readable until then."""
    path = Path(path)
    if not is_replaceable(path):
        with path.open("ab") as stream:
            yield stream
        return
    mode = path.stat().st_mode if path.exists() else None
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    target = path.resolve()
    temporary = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(stat.S_IMODE(mode))
            yield file
            file.flush()
            _sync(file.fileno())
        temporary.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        if error.filename == str(temporary):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            temporary.unlink()


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # where fsync leaves the data in the drive's own cache
        import fcntl

        with suppress(OSError):  # network shares do not support it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut."""
    with suppress(OSError):  # Windows opens no folder, and some file systems sync none
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def is_replaceable(path: Path) -> bool:
    """Whether it is a regular file or none yet, and no pipe or device."""
    # /dev/stdout may lead to a regular file, which the shell holds open and may be appending to.
    if str(path).startswith(("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")):
        return False
    return path.is_file() or not path.exists()


def collect_garbage_rarely() -> None:
    """For a process that has loaded what it keeps. Collections skip that, and come less often."""
    gc.freeze()
    gc.set_threshold(10_000)
