"""Running an evaluation as a job of a service."""

import json
import secrets
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote, urlencode
from urllib.request import Request, urlopen

from ilps.errors import IlpsError, InputError, OptionError
from ilps.evaluation.files import find_files
from ilps.evaluation.options import Setup, names

_ROUTE = "/v1/evaluations"
# How long to wait for a service that is busy or restarts.
_PATIENCE_SECONDS = 120


class _Busy(IlpsError):
    pass


class _Unreachable(IlpsError):
    pass


class Client:
    def __init__(self, url: str, key: str | None = None) -> None:
        url = url if "://" in url else f"http://{url}"
        if not url.lower().startswith(("http://", "https://")):
            raise OptionError(f'"{url}" is no address of a service, as http://127.0.0.1:8000 is.')
        self._url, self._key = url.rstrip("/").removesuffix(_ROUTE) + _ROUTE, key

    def evaluate(
        self, paths: Iterable[Path], setup: Setup, progress: Callable[[float], None]
    ) -> dict[str, Any]:
        form = _form(find_files(paths))
        job = self._retry(_Busy, "POST", f"?{_query(setup)}", *form)
        place, pause = f"/{quote(str(job['id']))}", 0.05
        try:
            while job["status"] in ("queued", "running"):
                progress(job["progress"])
                time.sleep(pause := min(1, pause * 1.2))
                job = self._retry((_Busy, _Unreachable), "GET", place)
        except (KeyboardInterrupt, SystemExit):
            with suppress(IlpsError):
                self._call("POST", f"{place}/cancel", timeout=3)
            raise
        if job["status"] != "done":
            raise IlpsError(job["error"] or f"The evaluation was {job['status']} on the service.")
        result: dict[str, Any] = job["result"]
        return result

    def _retry(self, passing: Any, *request: Any) -> dict[str, Any]:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while time.monotonic() < deadline:
            with suppress(passing):
                return self._call(*request)
            time.sleep(2)
        return self._call(*request)

    def _call(
        self, verb: str, path: str, body: bytes | None = None, kind: str = "", timeout: float = 300
    ) -> dict[str, Any]:
        try:
            request = Request(self._url + path, body, {"Content-Type": kind} if body else {})
            request.method = verb
            if self._key:
                request.add_unredirected_header("Authorization", f"Bearer {self._key.strip()}")
            with urlopen(request, timeout=timeout) as answer:
                content = answer.read()
        except HTTPError as error:
            with error:
                raise self._refusal(error) from None
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            remedy = "Check the address, and that `ilps serve` runs there."
            if isinstance(cause, BrokenPipeError | ConnectionResetError) and body:
                remedy = "It may have refused the upload for its size or for its API key."
            raise _Unreachable(f"No answer from {self._url}: {cause}. {remedy}") from None
        with suppress(ValueError):
            if isinstance(job := json.loads(content), dict) and {"id", "status"} <= set(job):
                return job
        raise IlpsError(f"{self._url} does not answer as an ilps service. Check the address.")

    def _refusal(self, error: HTTPError) -> IlpsError:
        detail = f"{self._url} answered {error.code} {error.reason}. Check the address."
        with suppress(OSError, HTTPException, ValueError, LookupError, TypeError):
            detail = str(json.load(error)["detail"])
        if error.code == 401:
            detail = f"{self._url} needs its API key. Set ILPS_API_KEY to it."
        if error.code in (502, 504):  # a proxy that cannot reach the service
            return _Unreachable(detail)
        return _Busy(detail) if "Retry-After" in error.headers else IlpsError(detail)


def _query(setup: Setup) -> str:
    values = asdict(setup) | {
        key: ",".join(names(getattr(setup, key))) for key in ("methods", "by")
    }
    given = {key: value for key, value in values.items() if value is not None}
    return urlencode({k: v if isinstance(v, str) else json.dumps(v) for k, v in given.items()})


def _form(files: Iterable[Path]) -> tuple[bytes, str]:
    """A multipart body and its media type. The service sees the files' names, not their folders."""
    boundary, parts = secrets.token_hex(16), []
    for file in files:
        name = "".join(c if c.isprintable() else "?" for c in file.name)
        name = name.replace("\\", "\\\\").replace('"', '\\"')
        head = f'--{boundary}\r\nContent-Disposition: form-data; name="file"; filename="{name}"'
        try:
            parts += [head.encode(), b"\r\n\r\n", file.read_bytes(), b"\r\n"]
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}.", source=str(file)) from None
    body = b"".join([*parts, f"--{boundary}--\r\n".encode()])
    return body, f"multipart/form-data; boundary={boundary}"
