// Calls the server, and turns every way in which that can fail into an ApiError.

/** The status of a request that got no answer. */
export const UNREACHABLE = 0;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** Whether asking again later may well succeed. */
  get passing(): boolean {
    return [UNREACHABLE, 429, 502, 503, 504].includes(this.status);
  }
}

/** A body that is a file is sent as it is, and any other as JSON. */
export async function request<T>(method: string, path: string, body?: unknown): Promise<T> {
  const response = await send(method, path, body);
  if (response.status === 204) return undefined as T;
  return response.json().catch(() => {
    throw new ApiError(UNREACHABLE, "The server’s answer was cut short.");
  });
}

/** For a caller that needs more of a successful response than its JSON. */
export async function send(method: string, path: string, body?: unknown): Promise<Response> {
  const response = await fetch(path, { method, ...content(body) }).catch(() => {
    throw new ApiError(UNREACHABLE, "The server cannot be reached.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => null);
  throw new ApiError(response.status, answer?.error ?? `The server answered ${response.status}.`);
}

function content(body: unknown): RequestInit {
  if (body === undefined) return {};
  if (body instanceof Blob) return { body };
  return { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
