"""The server that the environment names, and how to know that it is the right one."""

from __future__ import annotations

import os
import re
from base64 import b64decode
from ipaddress import IPv4Address
from urllib.parse import urlsplit

_PINNED_NAME = "fray.invalid"  # In every certificate that Fray makes, so any address will do.
_PINNED_NAME_AS_DER = b"\x82\x0c" + _PINNED_NAME.encode()
_CERTIFICATE = re.compile(rb"-----BEGIN CERTIFICATE-----([^-]+)-----END CERTIFICATE-----")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_WRAPPING = " \t\r\n\"'"  # Windows' `set` and Docker's --env-file keep the quotes.


class PlayError(Exception):
    """The bot cannot play. The message is one sentence, for its author."""


class Pin:
    """The only certificate to trust."""

    def __init__(self, path: str) -> None:
        self.path = path
        try:
            with open(path, "rb") as file:
                found = list(_CERTIFICATE.finditer(file.read().replace(b"\0", b"")))  # UTF-16 too.
            encoded = b64decode(found[0][1])
        except OSError:
            raise PlayError(f"The certificate {path} cannot be read: check FRAY_CERT.") from None
        except (IndexError, ValueError):
            raise PlayError(f"The file {path} holds no PEM certificate.") from None
        self.pem = b"".join(each[0] + b"\n" for each in found)
        self.name = _PINNED_NAME if _PINNED_NAME_AS_DER in encoded else None


def _setting(name: str) -> str:
    return os.environ.get(name, "").strip(_WRAPPING)


def _find_pin() -> Pin | None:
    if chosen := _setting("FRAY_CERT"):
        return Pin(chosen)
    shipped = os.path.join(os.path.dirname(__file__), "server.pem")
    return Pin(shipped) if os.path.exists(shipped) else None


def _split(name: str) -> tuple[str, str, int]:
    """The scheme, the host and the port."""
    try:
        url = urlsplit(name if "://" in name else f"http://{name}")
        default_port = _DEFAULT_PORTS[url.scheme]
        if url.hostname and " " not in url.hostname:
            return url.scheme, url.hostname, url.port or default_port
    except (KeyError, ValueError):
        pass
    raise PlayError(f"SERVER_NAME must be a URL such as http://localhost:8420, not '{name}'.")


def _is_loopback(host: str) -> bool:
    try:
        return host in ("localhost", "::1") or IPv4Address(host).is_loopback
    except ValueError:
        return False


def _find_token() -> str:
    token = _setting("FRAY_TOKEN")
    if not token:
        raise PlayError("Set FRAY_TOKEN to your token, or to that of this bot's seat.")
    if not re.fullmatch(r"[!-~]+", token):
        raise PlayError(
            "FRAY_TOKEN holds a space or another character that no token has: copy the token alone."
        )
    return token


class Server:
    """From SERVER_NAME, FRAY_TOKEN and FRAY_CERT."""

    def __init__(self) -> None:
        scheme, host, port = _split(_setting("SERVER_NAME"))
        self.address = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        self.is_loopback = _is_loopback(host)
        self.is_secure = scheme == "https" or not self.is_loopback
        self.token = _find_token()
        self.match = ""  # Once it is known. A participant's token would else start another.
        self.pin = _find_pin() if self.is_secure else None

    def distrust(self) -> PlayError:
        """For a certificate that has failed the check."""
        flaw = f"is not the one in {self.pin.path}" if self.pin else "is not trusted"
        return PlayError(
            f"The certificate of {self.address} {flaw}: download the SDK from that server, "
            "or save its /api/certificate and name the file in FRAY_CERT."
        )
