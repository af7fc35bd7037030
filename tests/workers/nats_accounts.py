"""An operator, an account and a user of NATS, as its `nsc` makes them."""

import base64
import binascii
import json
import os

from certificates import openssl

ED25519_KEY_START = bytes.fromhex("302e020100300506032b657004220420")  # PKCS #8, before the seed.
PREFIXES = {"operator": 14 << 3, "account": 0, "user": 20 << 3}
SEED_PREFIX = 18 << 3
UNLIMITED = {"subs": -1, "data": -1, "payload": -1}


def spell(content):
    checked = content + binascii.crc_hqx(content, 0).to_bytes(2, "little")
    return base64.b32encode(checked).decode().rstrip("=")


def web_safe(content):
    return base64.urlsafe_b64encode(content).decode().rstrip("=")


class Key:
    def __init__(self, folder, kind):
        seed, prefix = os.urandom(32), PREFIXES[kind]
        self.kind = kind
        self.seed = spell(bytes([SEED_PREFIX | prefix >> 5, (prefix & 31) << 3]) + seed)
        self.path = folder / f"{self.seed}.der"
        self.path.write_bytes(ED25519_KEY_START + seed)
        public = openssl("pkey", "-in", self.path, "-pubout", "-outform", "DER")
        self.public = spell(bytes([prefix]) + public[-32:])

    def issue(self, subject, **claims):
        """A JWT about another key, or this one."""
        nats = {"type": subject.kind, "version": 2, **claims}
        body = {"iss": self.public, "sub": subject.public, "name": subject.kind, "nats": nats}
        parts = {"typ": "JWT", "alg": "ed25519-nkey"}, body
        signed = self.path.with_suffix(".txt")
        signed.write_text(".".join(web_safe(json.dumps(part).encode()) for part in parts))
        signature = openssl("pkeyutl", "-sign", "-rawin", "-inkey", self.path, "-in", signed)
        return f"{signed.read_text()}.{web_safe(signature)}"


def write_accounts(folder):
    """Returns the paths of a server's configuration, and of a .creds file that it accepts."""
    operator, system, account, user = (
        Key(folder, kind) for kind in ("operator", "account", "account", "user")
    )
    limits = {**UNLIMITED, "conn": -1, "mem_storage": -1, "streams": -1, "consumer": -1}
    accounts = {
        system.public: operator.issue(system),
        account.public: operator.issue(account, limits=limits),
    }
    configuration, credentials = folder / "nats.conf", folder / "fray.creds"
    configuration.write_text(
        f"operator: {operator.issue(operator)}\nsystem_account: {system.public}\n"
        f"resolver: MEMORY\nresolver_preload: {json.dumps(accounts)}\n"
    )
    sections = {"NATS USER JWT": account.issue(user, **UNLIMITED), "USER NKEY SEED": user.seed}
    credentials.write_text(
        "".join(
            f"-----BEGIN {name}-----\n{text}\n------END {name}------\n\n"
            for name, text in sections.items()
        )
    )
    return configuration, credentials
