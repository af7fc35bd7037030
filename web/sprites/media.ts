// Fetches a sprite's file, in ways that the exported page's security policy allows.

export type Bytes = Uint8Array<ArrayBuffer>;

/** The status of a medium that a worker may yet bring to the server, and how long that is borne. */
const UNDER_WAY = 503;
const [RETRY_MS, MOST_TRIES] = [1000, 60];

/** Through an <img>, where an SVG's scripts and links are dead. */
export function loadImage(address: string): Promise<HTMLImageElement> {
  return tryImage(address).catch(async (failure) => {
    // An <img> does not tell why it has failed.
    if (!address.startsWith("/assets/") || !(await fetchMedium(address)).ok) throw failure;
    return tryImage(address);
  });
}

function tryImage(address: string): Promise<HTMLImageElement> {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => reject(new Error("its picture cannot be fetched or decoded"));
    image.src = address;
  });
}

async function fetchMedium(address: string): Promise<Response> {
  for (let tries = 1; ; tries++) {
    const response = await fetch(address);
    if (response.status !== UNDER_WAY || tries === MOST_TRIES) return response;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

export async function loadBytes(address: string): Promise<Bytes> {
  // The exported page may fetch nothing, not even what it holds.
  if (address.startsWith("data:")) return bytesOfBase64(address.slice(address.indexOf(",") + 1));
  const response = await fetchMedium(address);
  if (response.status === 404) throw new Error("the server has no copy of its file");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function bytesOfBase64(digits: string): Bytes {
  const text = atob(digits);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
