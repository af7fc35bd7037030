"""Real proxies on loopback, with the settings of packaging/ as they are shipped."""

import contextlib
import copy
import http.client
import socket
import ssl
import subprocess
import tempfile
from pathlib import Path

from authoring import edited
from harness import ROOT
from serving import TIMEOUT, wait_for
from stock_grpc import open_secure_channel
from toolchains import require_proxy, require_tool
from websockets.sync.client import connect

# What Debian's nginx.conf has around a site, with every path in the test's folder.
NGINX_FRAME = """
    daemon off; master_process off; user root; pid pid;
    events { worker_connections 768; }
    http {
        sendfile on; tcp_nopush on; gzip on; access_log off;
        client_body_temp_path temporary; proxy_temp_path temporary; fastcgi_temp_path temporary;
        uwsgi_temp_path temporary; scgi_temp_path temporary;
        include site;
    }
"""

# Caddy asks nobody for a certificate, takes no orders, and listens only on loopback.
CADDY_FRAME = """
    {
        admin off
        auto_https disable_certs
        ocsp_stapling off
        skip_install_trust
        default_bind 127.0.0.1
        http_port %d
        https_port %d
    }
    import site
"""


def free_ports(count):
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


def shipped(name, changes):
    return edited((ROOT / "packaging" / name).read_text(), changes)


def set_up_nginx(program, folder, behind, clear, secure):
    changes = {
        "127.0.0.1:8420": f"127.0.0.1:{behind}",
        "listen 80": f"listen 127.0.0.1:{clear}",
        "listen 443": f"listen 127.0.0.1:{secure}",
        "[::]:80": f"127.0.0.2:{clear}",  # Not every machine has IPv6.
        "[::]:443": f"127.0.0.2:{secure}",
        "/etc/letsencrypt/live/fray.example.org": str(folder),
        "fray.example.org": "localhost",
    }
    (folder / "site").write_text(shipped("nginx.conf", changes))
    (folder / "frame").write_text(NGINX_FRAME)
    return [program, "-p", folder, "-c", "frame", "-e", "stderr"]


def set_up_caddy(program, folder, behind, clear, secure):
    changes = {
        "127.0.0.1:8420": f"127.0.0.1:{behind}",
        "# tls": "tls",
        "/etc/caddy": str(folder),
        "fray.example.org": "localhost",
    }
    (folder / "site").write_text(shipped("Caddyfile", changes))
    (folder / "frame").write_text(CADDY_FRAME % (clear, secure))
    return [program, "run", "--adapter", "caddyfile", "--config", "frame"]


PROXIES = {
    "nginx": (set_up_nginx, lambda: require_tool("nginx")),
    "debian-nginx": (set_up_nginx, lambda: require_proxy("usr/sbin/nginx")),
    "caddy": (set_up_caddy, lambda: require_proxy("usr/bin/caddy")),
}


def make_certificate(folder):
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
    names = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    files = "-out fullchain.pem -keyout privkey.pem"
    subprocess.run(
        f"{command} {names} {files}".split(), cwd=folder, capture_output=True, check=True
    )
    return folder / "fullchain.pem"


class Proxy:
    """It ends TLS for https://localhost:PORT, before a server that has --behind-proxy."""

    def __init__(self, kind, behind):
        set_up, find = PROXIES[kind]
        self.behind = behind
        folder = Path(tempfile.mkdtemp(prefix="proxy-", dir=behind.fray.folder))
        self.certificate = make_certificate(folder)
        self.context = ssl.create_default_context(cafile=self.certificate)
        self.clear_port, self.port = free_ports(2)
        self.url = f"https://localhost:{self.port}"
        command = set_up(find(), folder, behind.port, self.clear_port, self.port)
        self.log_path = folder / "log"
        with self.log_path.open("w") as log:
            self.process = subprocess.Popen(command, cwd=folder, env={"HOME": folder}, stderr=log)

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            stack.push(self)
            wait_for(self.is_listening)
            stack.pop_all()
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    def is_listening(self):
        assert self.process.poll() is None, self.log_path.read_text()
        with socket.socket() as first, socket.socket() as second:
            ports = ((first, self.port), (second, self.clear_port))
            return all(probe.connect_ex(("127.0.0.1", port)) == 0 for probe, port in ports)

    def front(self, source="127.0.0.1"):
        """The server, as a client at this address reaches it."""
        front = copy.copy(self.behind)
        front.connect = lambda _=True: http.client.HTTPSConnection(
            "localhost",
            self.port,
            timeout=TIMEOUT,
            source_address=(source, 0),
            context=self.context,
        )
        return front

    @contextlib.contextmanager
    def curl(self, path, token, *flags):
        """A request in HTTP/2, as a browser makes it."""
        command = ["curl", "-sSN", "--http2-prior-knowledge", "--compressed", "--max-time", "300"]
        command += ["--noproxy", "*", "--cacert", self.certificate, "--oauth2-bearer", token]
        with subprocess.Popen([*command, *flags, self.url + path], stdout=subprocess.PIPE) as curl:
            try:
                yield curl
            finally:
                curl.kill()

    def open_socket(self, path, headers):
        url = f"wss://localhost:{self.port}{path}"
        return connect(
            url, ssl=self.context, additional_headers=headers, proxy=None, ping_interval=None
        )

    def open_channel(self):
        return open_secure_channel(self.port, self.certificate, "localhost")
