import type { ErrorCode } from "../api-types";
import { formatSentence, formatText } from "./text";
import { transport } from "./transport";

/** An error response, with the server's message. `status` is 0 on a network error or a timeout. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly code?: ErrorCode,
  ) {
    super(message);
  }
}

/** Timeouts for the response headers, in milliseconds. Without them a stalled connection blocks a request for minutes. */
const responseTimeouts = { standard: 15_000, search: 90_000 };

interface RequestOptions {
  /** Makes the request a POST. A Blob is sent unchanged; any other value is encoded as JSON. */
  body?: unknown;
  method?: "DELETE";
  token?: string;
  signal?: AbortSignal;
  /** Selects the longer timeout: the server may queue for a worker and run a search before it responds. */
  isSearch?: boolean;
}

/** Sends a request and decodes the response body as JSON. */
export async function fetchJSON<T>(path: string, options?: RequestOptions): Promise<T> {
  return (await sendRequest(path, options)).json();
}

/** Returns a 2xx response with its body unread, so it can be streamed. Throws an ApiError for any other status. */
export async function sendRequest(
  path: string,
  { body, method, token, signal, isSearch }: RequestOptions = {},
): Promise<Response> {
  const headers = new Headers();
  const isBlob = body instanceof Blob;
  if (body !== undefined) headers.set("Content-Type", isBlob ? "application/octet-stream" : "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  const encodedBody = isBlob ? body : JSON.stringify(body);
  const timeoutController = new AbortController();
  // An upload has no timeout, because its duration depends on the bandwidth.
  const timer = isBlob
    ? 0
    : setTimeout(() => timeoutController.abort(), isSearch ? responseTimeouts.search : responseTimeouts.standard);
  const response = await transport
    .fetch(path, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers,
      body: encodedBody,
      signal: AbortSignal.any(signal ? [signal, timeoutController.signal] : [timeoutController.signal]),
    })
    .catch((error) => {
      if (signal?.aborted) throw error;
      const hasTimedOut = timeoutController.signal.aborted;
      throw new ApiError(formatText(hasTimedOut ? "page.shell.timeout" : "page.shell.unreachable"), 0);
    })
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const { status } = response;
  // A proxy's error body may not be JSON.
  const errorBody: { error?: string; code?: ErrorCode } = await response.json().catch(() => ({}));
  throw new ApiError(errorBody.error ?? formatText("page.shell.http_status", { status }), status, errorBody.code);
}

export function getErrorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Returns the message of `error` as a sentence. */
export const describeError = (error: unknown) => formatSentence(getErrorMessage(error));
