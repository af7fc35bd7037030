"""Credentials and TLS, towards NATS and towards the server."""

import re

import pytest
from certificates import Certificate
from contesting import BIDS, Contest
from manuals import examples
from nats_accounts import write_accounts
from serving import refusal_to_serve
from working import Nats, Worker, make_token


def assert_carries_a_job(fray, url, *flags, worker_url=None):
    with Contest(fray, "--queue", url, *flags) as contest:
        token = make_token(contest)
        with Worker(fray, contest.url, worker_url or url, token, *flags).await_joining():
            contest.field(1)


def refusal(fray, url, *flags):
    """Why a server does not start."""
    fray.write("bids/game.lua", BIDS)
    return refusal_to_serve(fray, "--contest", "bids", "--queue", url, *flags)


def test_tls_and_a_password_carry_a_job_and_a_wrong_password_is_never_repeated(fray):
    authority = Certificate(fray.folder, "authority", authority=True)
    own = Certificate(fray.folder, "nats", authority)
    tls = "--tls", "--tlscert", own.path, "--tlskey", own.key_path
    with Nats(fray.folder, "--user", "fray", "--pass", "s3cret", *tls) as nats:
        trust = "--queue-ca", authority.path
        assert_carries_a_job(fray, f"tls://fray:s3cret@localhost:{nats.port}", *trust)
        said = refusal(fray, f"tls://fray:gue55@localhost:{nats.port}", *trust)
        assert "Authorization Violation" in said
        assert "gue55" not in said


@pytest.mark.acceptance
def test_a_certificate_of_nats_must_be_signed_and_for_its_name(fray):
    authority = Certificate(fray.folder, "authority", authority=True)
    stranger = Certificate(fray.folder, "stranger", authority=True)
    own = Certificate(fray.folder, "nats", authority)
    with Nats(fray.folder, "--tls", "--tlscert", own.path, "--tlskey", own.key_path) as nats:
        for host, flags in (
            ("tls://localhost", ()),
            ("nats://localhost", ()),
            ("tls://localhost", ("--queue-ca", stranger.path)),
            ("tls://127.0.0.1", ("--queue-ca", authority.path)),
        ):
            assert "--queue-ca" in refusal(fray, f"{host}:{nats.port}", *flags), (host, flags)
    with Nats(fray.folder) as clear:
        assert "does not offer TLS" in refusal(fray, f"tls://localhost:{clear.port}")


@pytest.mark.acceptance
def test_a_client_certificate_is_shown_to_nats(fray):
    authority = Certificate(fray.folder, "authority", authority=True)
    own, client = (Certificate(fray.folder, name, authority) for name in ("nats", "client"))
    tls = "--tlsverify", "--tlscert", own.path, "--tlskey", own.key_path
    with Nats(fray.folder, *tls, "--tlscacert", authority.path) as nats:
        url, trust = f"tls://localhost:{nats.port}", ("--queue-ca", authority.path)
        shown = "--queue-cert", client.path, "--queue-key", client.key_path
        assert_carries_a_job(fray, url, *trust, *shown)
        assert "--queue-cert" in refusal(fray, url, *trust)


@pytest.mark.acceptance
def test_a_creds_file_signs_in_as_people_save_it(fray):
    configuration, credentials = write_accounts(fray.folder)
    with Nats(fray.folder, "--config", configuration) as nats:
        assert_carries_a_job(fray, nats.url, "--queue-credentials", credentials)
        saved = fray.folder / "from windows.creds"
        saved.write_bytes(b"\xef\xbb\xbf" + credentials.read_bytes().replace(b"\n", b"\r\n"))
        assert_carries_a_job(fray, nats.url, "--queue-credentials", saved)
        assert "--queue-credentials" in refusal(fray, nats.url)
        assert "--queue-credentials" in refusal(
            fray, nats.url, "--queue-credentials", configuration
        )


@pytest.mark.acceptance
def test_a_token_and_a_list_of_servers_are_understood(fray):
    with Nats(fray.folder) as gone:
        pass
    with Nats(fray.folder, "--auth", "s3cret") as nats:
        assert_carries_a_job(fray, f"{gone.url},nats://s3cret@127.0.0.1:{nats.port}")


@pytest.mark.acceptance
def test_the_manuals_permissions_are_enough_for_a_worker(fray):
    (users,) = examples("workers.md", "conf")
    fray.write("nats.conf", re.sub(r"^tls \{.*?^\}$", "", users, flags=re.DOTALL | re.MULTILINE))
    with Nats(fray.folder, "--config", fray.folder / "nats.conf") as nats:
        server, worker = (
            f"nats://{name}:{name.upper()}_PASSWORD@127.0.0.1:{nats.port}"
            for name in ("server", "worker")
        )
        assert_carries_a_job(fray, server, worker_url=worker)
        assert "Violation" not in (nats.home / "log").read_text()


@pytest.mark.acceptance
def test_a_nats_with_strict_limits_carries_a_job(fray):
    limits = """
        jetstream { limits { max_ack_pending: 100 } }
        accounts { A { jetstream { max_bytes_required: true }, users [{user: a, password: b}] } }
        """
    with Nats(fray.folder, "--config", fray.folder / fray.write("nats.conf", limits)) as nats:
        assert_carries_a_job(fray, f"nats://a:b@127.0.0.1:{nats.port}")


@pytest.mark.acceptance
def test_nats_without_jetstream_is_refused_with_the_flag_that_it_lacks(fray):
    with Nats(fray.folder, jetstream=False) as nats:
        assert "--jetstream" in refusal(fray, nats.url)


@pytest.mark.acceptance
def test_a_token_vouches_for_its_own_server_alone_and_outlasts_a_new_certificate(fray, nats, hold):
    contest = hold()
    token, url = make_token(contest), f"https://localhost:{contest.port}"
    with Worker(fray, url, nats.url, token).await_joining():
        contest.field(1)
    contest.stop()

    authority = Certificate(fray.folder, "authority", authority=True)
    own = Certificate(fray.folder, "server", authority)
    same = "--listen", f"127.0.0.1:{contest.port}"
    again = hold(*same, "--cert", own.path, "--key", own.key_path, data=contest.data)
    assert "--server-cert" in Worker(fray, url, nats.url, token).await_exit(1)
    with Worker(fray, url, nats.url, token, "--server-cert", authority.path).await_joining():
        again.field(2)
