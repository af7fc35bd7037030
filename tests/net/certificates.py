"""Certificates as an organiser comes by them, made with the openssl command."""

import subprocess

KEYS = {
    "rsa": ["genrsa", "2048"],
    "rsa-traditional": ["genrsa", "-traditional", "2048"],
    "ec": ["genpkey", "-algorithm", "EC", "-pkeyopt", "ec_paramgen_curve:P-256"],
    "ec-with-parameters": ["ecparam", "-genkey", "-name", "secp384r1"],
}


def openssl(*arguments, given=None):
    command = ["openssl", *map(str, arguments)]
    return subprocess.run(command, input=given, capture_output=True, check=True).stdout


class Certificate:
    """Signed by `issuer`, or else by itself. Unless it is an authority, it is for localhost."""

    def __init__(self, folder, name, issuer=None, kind="ec", days=30, authority=False):
        self.path, self.key_path = folder / f"{name}.pem", folder / f"{name}.key"
        self.key = openssl(*KEYS[kind])
        self.key_path.write_bytes(self.key)
        use = ["subjectAltName=DNS:localhost"]
        if authority:
            use = ["basicConstraints=critical,CA:TRUE", "keyUsage=keyCertSign"]
        extensions = [word for each in use for word in ("-addext", each)]
        request = openssl("req", "-new", "-key", self.key_path, "-subj", f"/CN={name}", *extensions)
        signer = ["-key", self.key_path]
        if issuer:
            signer = ["-CA", issuer.path, "-CAkey", issuer.key_path]
        self.pem = openssl(
            "x509", "-req", "-days", days, "-copy_extensions", "copy", *signer, given=request
        )
        self.path.write_bytes(self.pem)
