// Makes HTTP requests, and turns their failures into a `Refusal`.
/** Is thrown when the server refuses a request or a command, or cannot be reached. */
export class Refusal extends Error {
  /** @param {Wire.Problem} problem */
  constructor({ code, message, field, faults, more_faults, last_good }) {
    super(message);
    this.code = code;
    this.field = field ?? null;
    this.faults = faults ?? [];
    this.moreFaults = more_faults ?? false;
    this.lastGood = last_good ?? 0;
  }
}

/**
 * @typedef {object} Call
 * @property {string} [token] the host key or an encounter's token
 * @property {string} [method] GET, or POST when there is a body
 * @property {unknown} [body] sent as JSON, unless `type` is given
 * @property {string} [type] the media type of a body that is a string or a file
 * @property {AbortSignal} [signal] gives the request up
 */

/**
 * @param {string} path
 * @param {Call} call
 */
async function send(path, { token, method, body, type, signal }) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  if (body !== undefined) headers.set("Content-Type", type ?? "application/json");
  const response = await fetch(path, {
    method: method ?? (body === undefined ? "GET" : "POST"),
    headers,
    signal,
    body: type ? /** @type {BodyInit} */ (body) : JSON.stringify(body),
  }).catch(() => {
    throw new Refusal({ code: "unavailable", message: "The server cannot be reached." });
  });
  if (response.ok) return response;
  // A proxy's error page is not JSON.
  const unexplained = { code: "unavailable", message: `The server answered ${response.status}.` };
  throw new Refusal(await response.json().catch(() => unexplained));
}

/**
 * Returns the JSON that a route answers with, or null for no content. Throws a `Refusal`.
 * @param {string} path
 * @param {Call} [call]
 * @returns {Promise<any>}
 */
export async function request(path, call = {}) {
  const response = await send(path, call);
  return response.status === 204 ? null : response.json();
}

/**
 * Makes the browser download `content` as a file.
 * @param {string} name
 * @param {Blob} content
 */
export function save(name, content) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * Saves what a route answers with. A plain link could not carry the token.
 * @param {string} name
 * @param {string} path
 * @param {Call} [call]
 */
export async function download(name, path, call = {}) {
  save(name, await (await send(path, call)).blob());
}
