// Asks over HTTP whether the server can be reached.

const TIMEOUT_MS = 5_000;

/** A page with a websocket notes here that it has lost it. */
export const network = { isDoubtful: false };

/**
 * Returns "away" if nothing answers, or if a proxy says that nothing is behind it.
 * @returns {Promise<"well" | "no-storage" | "away">}
 */
export async function serverHealth() {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const answer = await fetch("/healthz", { signal }).catch(() => null);
  if (!answer) return "away";
  if (answer.status < 500) return "well";
  const isOurs = answer.status === 503 && answer.headers.get("Content-Type")?.includes("json");
  return isOurs ? "no-storage" : "away";
}
