"""Where ilps keeps files, and how much of the machine it may use."""

import math
import os
from pathlib import Path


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
