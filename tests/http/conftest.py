import ssl
import subprocess

import pytest
from http_bots import Server


@pytest.fixture
def serve():
    """Starts servers, which are stopped after the test."""
    servers = []

    def start(**settings):
        servers.append(Server(**settings))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def deaf_url(deaf_port):
    return f"http://127.0.0.1:{deaf_port}"


@pytest.fixture
def tls(fray):
    """Settings for a server, whose own certificate is in certificate.pem."""
    command = "openssl req -x509 -newkey ed25519 -nodes -keyout key.pem -out certificate.pem"
    command += " -days 2 -subj /CN=bot -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(command.split(), cwd=fray.folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(fray.folder / "certificate.pem", fray.folder / "key.pem")
    return context
