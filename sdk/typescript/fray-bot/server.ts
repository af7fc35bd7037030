// The server that the environment names, and how to know that it is the right one.

import { fail, load, mainScript, readFile, setting } from "./node.ts";

/** The only certificate to trust. */
export interface Pin {
  path: string;
  pem: string;
  /** The name to check, if not the host's. */
  name: string | undefined;
}

export interface Server {
  /** The host and the port. */
  address: string;
  isSecure: boolean;
  token: string;
  pin: Pin | undefined;
  /** Once it is known. A participant's token would else start another. */
  match?: string | undefined;
}

interface Crypto {
  X509Certificate: new (pem: string) => { checkHost(name: string): string | undefined };
}

interface Paths {
  resolve(...parts: string[]): string;
}

const PINNED_NAME = "fray.invalid"; // In every certificate that Fray makes, so any address will do.
const SHIPPED_PIN = "fray-bot/server.pem";
const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;
const LOOPBACK = /^(localhost|\[::1\]|127(\.\d+){3})$/;

function readPin(path: string): Pin {
  const file = readFile(path) ?? fail(`The certificate ${path} cannot be read: check FRAY_CERT.`);
  const text = file.toString("latin1").replaceAll("\0", ""); // UTF-16 too.
  const pem = text.match(CERTIFICATE)?.join("\n") ?? "";
  try {
    const certificate = new (load<Crypto>("node:crypto").X509Certificate)(pem);
    return { path, pem, name: certificate.checkHost(PINNED_NAME) };
  } catch {
    return fail(`The file ${path} holds no PEM certificate.`);
  }
}

/** A bundle no longer knows the SDK's folder, so it is sought beside the script, then here. */
function findPin(): Pin | undefined {
  const { resolve } = load<Paths>("node:path");
  const shipped = [resolve(mainScript(), "..", SHIPPED_PIN), resolve(SHIPPED_PIN)];
  const path = setting("FRAY_CERT") || shipped.find(readFile);
  return path ? readPin(path) : undefined;
}

function parse(name: string): URL {
  try {
    const url = new URL(name.includes("://") ? name : `http://${name}`);
    if (url.protocol === "http:" || url.protocol === "https:") return url;
  } catch {
    // It is as wrong as another scheme.
  }
  return fail(`SERVER_NAME must be a URL such as http://localhost:8420, not '${name}'.`);
}

/** From SERVER_NAME, FRAY_TOKEN and FRAY_CERT. */
export function findServer(): Server {
  const { protocol, hostname, port } = parse(setting("SERVER_NAME"));
  const token = setting("FRAY_TOKEN");
  if (!token) fail("Set FRAY_TOKEN to your token, or to that of this bot's seat.");
  if (/[^!-~]/.test(token)) {
    fail("FRAY_TOKEN holds a space or another character that no token has: copy the token alone.");
  }
  const address = `${hostname}:${port || (protocol === "https:" ? 443 : 80)}`;
  const isSecure = protocol === "https:" || !LOOPBACK.test(hostname);
  return { address, isSecure, token, pin: isSecure ? findPin() : undefined };
}

/** The sentence for a certificate that has failed the check. */
export function distrust({ address, pin }: Server): string {
  return (
    `The certificate of ${address} is not ${pin ? `the one in ${pin.path}` : "trusted"}: ` +
    "download the SDK from that server, " +
    "or save its /api/certificate and name the file in FRAY_CERT."
  );
}
