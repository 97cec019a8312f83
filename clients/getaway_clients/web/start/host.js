// Keeps the host key, and makes the requests that need it.
import { keepHostKey } from "../shared/library/requests.js";
import { socketUrl, uniqueId } from "../shared/socket.js";
import { Refusal, request } from "../ui/http.js";
import { readStored, writeInTab, writeStored } from "../ui/storage.js";

/** @import { Call } from "../ui/http.js" */

/**
 * These keys are tried newest first. The stored one stays, in case a bookmark holds a stale key.
 */
let keys = [readStored("host-key") ?? []].flat();

/** @param {string} pasted the key, or the whole link that holds it */
export function takeKey(pasted) {
  const fragment = pasted.slice(pasted.indexOf("#") + 1).trim();
  const key = new URLSearchParams(`key=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get(
    "key",
  );
  if (!key) return;
  if (keys.length === 0) writeStored("host-key", key);
  keys = [key, ...keys];
}

/** Takes the key from the URL and removes it there, so that a shared screen does not show it. */
export function takeKeyFromAddress() {
  takeKey(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
}

export const hostKey = () => keys[0];

export const hasKey = () => keys.length > 0;

/**
 * @param {string} path
 * @param {Call} [call]
 */
export const hostRequest = (path, call) => request(`/api${path}`, { token: keys[0], ...call });

/**
 * Finds the key that the server accepts and returns the examples, or null if it accepts none.
 * @returns {Promise<Wire.Example[] | null>}
 */
export async function unlock() {
  // Only printable ASCII is tried, because an HTTP header cannot carry anything else.
  for (const key of keys.filter((each) => /^[ -~]+$/.test(each))) {
    try {
      const examples = await hostRequest("/examples", { token: key });
      keys = [key];
      keepHostKey(key);
      return examples;
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "unauthorized")) throw error;
    }
  }
  return null;
}

/**
 * @param {object} scenario or `{ example: name }`
 * @returns {Promise<Wire.Created>}
 */
export const create = (scenario) => hostRequest("/encounters", { body: scenario });

/** @param {Wire.Created} created */
export const goToTable = ({ id, tokens }) => location.assign(`/gm/${id}#${tokens.gm}`);

/**
 * Opens a websocket as an encounter's GM, sends some commands in order, and closes it.
 * @param {string} id
 * @param {string | undefined} token
 * @param {(panels: Wire.Panels) => import("../shared/socket.js").Command[]} commandsFor
 */
export function sendAsGm(id, token, commandsFor) {
  const socket = new WebSocket(socketUrl(id));
  const send = (/** @type {object} */ frame) => socket.send(JSON.stringify(frame));
  /** @type {object[]} */
  let unsent = [];
  return new Promise((resolve, reject) => {
    const sendNext = () =>
      unsent[0] ? send({ ...unsent.shift(), id: uniqueId() }) : resolve(null);
    socket.onopen = () => send({ type: "hello", token });
    socket.onmessage = ({ data }) => {
      /** @type {Wire.ServerMessage} */
      const message = JSON.parse(data);
      if (message.type === "snapshot")
        unsent = commandsFor(message.panels).map((each) => ({ ...each, seen: message.seq }));
      if (message.type === "snapshot" || message.type === "accepted") sendNext();
      if (message.type === "rejected") reject(new Refusal(message));
    };
    socket.onclose = ({ reason }) =>
      reject(new Error(reason || "The table cannot be reached. A proxy may block websockets."));
  }).finally(() => socket.close());
}

/**
 * Starts a scenario with every opponent on autopilot. With no players, the pursuers are the opponents.
 * @param {object} scenario
 */
export async function tryAlone(scenario) {
  const created = await create(scenario);
  await sendAsGm(created.id, created.tokens.gm, ({ characters, offers }) => {
    const cast = characters ?? [];
    const anyPlayer = cast.some(({ player }) => player);
    const opponents = cast.filter(({ player, side }) => (anyPlayer ? !player : side === "pursuer"));
    const start = offers?.find(({ action }) => action === "start");
    return [
      { type: "set-autopilot", characters: opponents.map(({ name }) => name) },
      ...(start ? [{ type: /** @type {const} */ ("act"), offer: start.id }] : []),
    ];
  });
  writeInTab(`alone:${created.id}`, true); // The table's page then says whom the GM plays.
  goToTable(created);
}
