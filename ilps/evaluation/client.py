"""Running an evaluation as a job of a service."""

import json
import re
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from ilps.errors import IlpsError, OptionError, flag
from ilps.evaluation.gold import find_files, printable
from ilps.evaluation.predictions import check_name
from ilps.evaluation.tables import Json
from ilps.options import offered
from ilps.pipeline.options import EvaluationOptions

_ROUTE = "/v1/evaluations"
# How long to wait for a service that is busy or restarts.
_RETRY_SECONDS = 120


class _Busy(IlpsError):
    pass


class _Unreachable(IlpsError):
    pass


class Client:
    """A service's evaluations."""

    def __init__(self, url: str, key: str | None = None) -> None:
        url = url if "://" in url else f"http://{url}"
        if not url.lower().startswith(("http://", "https://")):
            raise OptionError(
                f'"{url}" is no address of a service.', "Give $url as http://HOST:PORT."
            )
        self._url = url.rstrip("/").removesuffix(_ROUTE) + _ROUTE
        self._headers = {b"Authorization": f"Bearer {key.strip()}".encode()} if key else {}

    def evaluate(
        self,
        paths: Iterable[Path],
        predictions: Mapping[str, Iterable[Path]],
        options: EvaluationOptions,
        progress: Callable[[float], None],
    ) -> Json:
        """The service sees the files' names, not their folders."""
        for name in predictions:
            check_name(name, ())
        fields = {"file": paths} | {
            f"predictions.{name}": each for name, each in predictions.items()
        }
        files = [
            (field, (printable(file.name), file.read_bytes()))
            for field, named in fields.items()
            for file in find_files(named)
        ]
        job = self._retry(_Busy, "POST", "", params=_query(options), files=files)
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
            raise IlpsError(
                _with_flags(job["error"] or f"The evaluation was {job['status']} on the service.")
            )
        return {**job["result"], "warnings": list(map(_with_flags, job["result"]["warnings"]))}

    def _retry(self, transient: Any, verb: str, path: str, **request: Any) -> Json:
        deadline = time.monotonic() + _RETRY_SECONDS
        while time.monotonic() < deadline:
            with suppress(transient):
                return self._call(verb, path, **request)
            time.sleep(2)
        return self._call(verb, path, **request)

    def _call(self, verb: str, path: str, timeout: float = 300, **request: Any) -> Json:
        url, remedy = self._url + path, "Check the address, and that `ilps serve` runs there."
        try:
            answer = httpx.request(
                verb, url, headers=self._headers, timeout=timeout, follow_redirects=True, **request
            )
        except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
            if isinstance(error, httpx.WriteError | httpx.ReadError) and request:
                remedy = "It may have refused the upload for its size or for its API key."
            raise _Unreachable(f"No answer from {self._url}: {error}.", remedy) from None
        if answer.status_code == 401:
            raise IlpsError(f"{self._url} needs its API key.", "Set ILPS_API_KEY to it.")
        kind = _Busy if "Retry-After" in answer.headers else IlpsError
        kind = _Unreachable if answer.status_code in (502, 504) else kind  # from a proxy
        with suppress(ValueError, LookupError, TypeError):
            content: Json = answer.json()
            if answer.is_success and {"id", "status"} <= set(content):
                return content
            raise kind(_with_flags(content["detail"]))
        raise kind(
            f"{self._url} does not answer as an ilps service ({answer.status_code}).", remedy
        )


def _with_flags(message: str) -> str:
    return re.sub(r"`([a-z_]+)`", lambda name: flag(name[1]), message)


def _query(options: EvaluationOptions) -> dict[str, str]:
    values = ((o, getattr(options, o.name)) for o in offered(EvaluationOptions, "service"))
    return {o.name: _text(value) for o, value in values if value != o.default}


def _text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(value)
    return value if isinstance(value, str) else json.dumps(value)
