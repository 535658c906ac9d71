// Player-facing messages for API errors.

import type { APIError } from "../../../api-types";
import { formatEntries, type OutboxEntry } from "../../../live/outbox";
import { formatSentence, formatTerm, formatText } from "../../../shell/text";

/** Reports whether the same message may succeed on a retry. */
export function isTransient({ code }: Pick<APIError, "code">): boolean {
  return code === "unavailable" || code === "rate_limited";
}

export type ErrorCause = Partial<Pick<APIError, "code">> & Pick<APIError, "error">;

/** Returns a clause. The referee's errors, such as an illegal ball placement, have no page entry and are shown as the server words them. */
const getErrorReason = ({ code, error }: ErrorCause) => formatTerm("page.error.", code ?? "", error);

export const describeAPIError = (apiError: ErrorCause) => formatSentence(getErrorReason(apiError));

export function describeRejectedEntries(entries: readonly OutboxEntry[], apiError: ErrorCause): string {
  const params = { entries: formatEntries(entries), count: entries.length, reason: getErrorReason(apiError) };
  return formatSentence(formatText("page.outbox.rejected", params));
}

/** Waits for the result of GameSession.sendRequest. Returns a sentence for its error, or "" if it succeeded. */
export function describeFailure(request: Promise<APIError | undefined>): Promise<string> {
  return request.then(
    (apiError) => (apiError ? describeAPIError(apiError) : ""),
    () => formatText("page.connection.lost"),
  );
}
