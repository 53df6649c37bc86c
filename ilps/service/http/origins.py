"""Keeping the pages of other sites away from the API, and with it from all that is stored."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import Scope

from ilps.corpus.warnings import quoted
from ilps.service.http.problems import Problem
from ilps.service.settings import Settings

# These show nothing that is stored. Every other route is guarded, also one that is added later.
_OPEN_PATHS = ("/", "/docs", "/openapi.json", "/healthz")
_OPEN_FOLDERS = ("/static/", "/docs/assets/")
_LIST_IT = "If you trust it, add its origin, such as https://example.org, to ILPS_ALLOWED_ORIGINS."


def is_guarded(path: str) -> bool:
    return path not in _OPEN_PATHS and not path.startswith(_OPEN_FOLDERS)


def check_site(scope: Scope, settings: Settings, *, needs_key: bool) -> None:
    """Refuse what a browser sends for a page that is neither ours nor listed."""
    if not is_guarded(scope["path"]):
        return
    headers = Headers(scope=scope)
    origin, host = headers.get("origin"), headers.get("host", "").lower()
    if origin in settings.allowed_origins or not _is_from_browser(headers):
        return
    if _is_cross_origin(headers, host):
        site = quoted(origin) if origin else "another site"
        raise Problem(403, f"A page of {site} may not use this service.", _LIST_IT)
    # Whoever owns a name can point it at this machine (DNS rebinding), but has not got the key.
    if not (needs_key or _is_trusted_host(host, settings)):
        cause = f"This service does not answer browsers under the name {quoted(host)}."
        raise Problem(403, cause, f"Use localhost or an IP address. {_LIST_IT}")


def _is_from_browser(headers: Headers) -> bool:
    """A page's GET to its own name over plain HTTP has neither Origin nor Sec-Fetch-Site.

    The page can also hide Referer, and in some browsers User-Agent, but not Accept-Language.
    Node's fetch sends that too, but with a lone Sec-Fetch-Mode, which no page can set.
    """
    return (
        "origin" in headers
        or "sec-fetch-site" in headers
        or ("accept-language" in headers and "sec-fetch-mode" not in headers)
        or "Gecko" in headers.get("user-agent", "")
    )


def _is_cross_origin(headers: Headers, host: str) -> bool:
    if "origin" in headers:
        return headers["origin"].lower() not in (f"http://{host}", f"https://{host}")
    # A link may lead here: the linking page sees nothing of the answer.
    is_link = headers.get("sec-fetch-dest") == "document"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link


def _is_trusted_host(host: str, settings: Settings) -> bool:
    if any(host == origin.partition("://")[2] for origin in settings.allowed_origins):
        return True
    try:
        name = urlsplit(f"//{host}").hostname or ""
        if name != settings.host.lower() and name.rpartition(".")[2] != "localhost":
            ip_address(name)
    except ValueError:
        return False
    return True
