"""The certificate that a server makes, and the organiser's own."""

import codecs
import ssl
import stat

import pytest
from certificates import KEYS, Certificate, openssl
from serving import refusal_to_serve
from wire import Wire

pytestmark = pytest.mark.games()


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return Certificate(tmp_path_factory.mktemp("authority"), "root", authority=True)


@pytest.fixture(scope="module")
def middle(root):
    return Certificate(root.path.parent, "middle", root, authority=True)


@pytest.fixture(scope="module")
def leaf(middle):
    return Certificate(middle.path.parent, "leaf", middle)


def flags_for(fray, chain, key):
    (fray.folder / "chain.pem").write_bytes(chain)
    (fray.folder / "own.key").write_bytes(key)
    return "--cert", "chain.pem", "--key", "own.key"


def is_trusted(server, authority):
    with Wire(server, ssl.create_default_context(cafile=authority)) as wire:
        return wire.is_usable()


@pytest.mark.parametrize("name", ["fray.invalid", "localhost", "127.0.0.1", "::1"])
def test_the_made_certificate_passes_a_strict_check_for_each_of_its_names(server, name):
    check = "-verify_ip" if name[-1].isdigit() else "-verify_hostname"
    strictly = "-x509_strict", "-purpose", "sslserver", "-CAfile", server.certificate
    assert openssl("verify", *strictly, check, name, server.certificate).endswith(b": OK\n")


def test_the_made_certificate_lasts_nine_years_and_can_vouch_for_no_other(server):
    shown = openssl("x509", "-in", server.certificate, "-text", "-checkend", 9 * 365 * 86400)
    assert (b"CA:FALSE" in shown, b"will not expire" in shown) == (True, True)


def test_the_made_certificate_outlives_a_restart_and_its_key_is_private(serve):
    first = serve(umask=0)
    made = first.certificate.read_bytes()
    assert stat.S_IMODE((first.data / "key.pem").stat().st_mode) == 0o600
    first.stop()
    second = serve(data=first.data)
    assert second.request("GET", "/api/certificate", tls=True).body == made


@pytest.mark.parametrize("lost", ["key.pem", "certificate.pem"])
def test_a_lost_half_is_replaced_by_a_new_pair_that_the_old_pin_rejects(fray, serve, lost):
    first = serve()
    first.stop()
    pin = fray.folder / "pin.pem"
    pin.write_bytes(first.certificate.read_bytes())
    (first.data / lost).unlink()
    second = serve(data=first.data)
    assert is_trusted(second, second.certificate)
    with pytest.raises(ssl.SSLCertVerificationError):
        is_trusted(second, pin)


def test_a_damaged_made_certificate_is_named_and_not_replaced(fray, serve):
    first = serve()
    first.stop()
    first.certificate.write_text("damaged")
    said = refusal_to_serve(fray, "--data", first.data)
    assert f"{first.certificate} holds no certificate" in said
    assert first.certificate.read_text() == "damaged"


@pytest.mark.parametrize("kind", KEYS)
def test_an_own_certificate_is_served_with_its_chain_and_needs_no_pin(
    fray, serve, root, middle, kind
):
    own = Certificate(fray.folder, "site", middle, kind)
    server = serve(*flags_for(fray, own.pem + middle.pem, own.key))
    assert is_trusted(server, root.path)
    assert server.request("GET", "/api/certificate").status == 404
    assert not server.certificate.exists()


def test_an_own_self_signed_certificate_is_offered_for_pinning_without_its_key(fray, serve):
    own = Certificate(fray.folder, "site")
    server = serve(*flags_for(fray, own.key + own.pem, own.key))
    assert is_trusted(server, own.path)
    assert server.request("GET", "/api/certificate").body == own.pem


SAVINGS = {
    "with CRLF": lambda *parts: b"".join(parts).replace(b"\n", b"\r\n"),
    "each with a BOM": lambda *parts: b"".join(codecs.BOM_UTF8 + part for part in parts),
    "as UTF-16": lambda *parts: b"".join(parts).decode().replace("\n", "\r\n").encode("utf-16"),
    "without the last newline": lambda *parts: b"".join(parts).rstrip(),
    "among remarks": lambda *parts: b"".join(b"Bag Attributes\n\n%s\n" % part for part in parts),
}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_pem_is_read_as_people_save_it(fray, serve, root, middle, leaf, save):
    server = serve(*flags_for(fray, save(leaf.pem, middle.pem), save(leaf.key)))
    assert is_trusted(server, root.path)


def test_one_file_may_hold_the_chain_and_the_key(fray, serve, root, middle, leaf):
    both = leaf.pem + leaf.key + middle.pem
    assert is_trusted(serve(*flags_for(fray, both, both)), root.path)


def test_files_that_cannot_serve_are_refused_with_the_reason(fray, middle, leaf):
    expired = Certificate(fray.folder, "expired", middle, days=-1)
    password = "-aes256", "-passout", "pass:secret"
    mismatch = "the key in own.key does not belong to the first certificate in chain.pem"
    for chain, key, words in [
        (leaf.pem, middle.key, mismatch),
        (leaf.pem, openssl(*KEYS["rsa"]), mismatch),
        (middle.pem + leaf.pem, leaf.key, mismatch),
        (leaf.pem, openssl("pkey", *password, given=leaf.key), "own.key is encrypted"),
        (leaf.pem, openssl("ec", *password, given=leaf.key), "own.key is encrypted"),
        (leaf.pem, leaf.pem, "own.key holds no private key"),
        (leaf.key, leaf.pem, "chain.pem holds no certificate"),
        (b"", leaf.key, "chain.pem holds no certificate"),
        (openssl("x509", "-outform", "DER", given=leaf.pem), leaf.key, "no certificate in PEM"),
        (leaf.pem + middle.pem[:200], leaf.key, "a later certificate in chain.pem"),
        (expired.pem, expired.key, "chain.pem expired on"),
    ]:
        assert words in refusal_to_serve(fray, *flags_for(fray, chain, key))
