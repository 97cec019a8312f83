// The host key, and what its holder can ask of the server.
import { Refusal, request } from "../ui/http.js";
import { recall, remember } from "../ui/storage.js";

/** @import { Call } from "../ui/http.js" */

/** Keys to try, the newest first: a stale bookmark must not lock out a browser that has the key. */
let keys = [recall("host-key") ?? []].flat();

/** @param {string} typed the key, or the whole link that holds it */
export function takeKey(typed) {
  const fragment = typed.slice(typed.indexOf("#") + 1).trim();
  const key = new URLSearchParams(`key=${fragment.replace(/[+&]/g, encodeURIComponent)}`).get(
    "key",
  );
  if (!key) return;
  if (keys.length === 0) remember("host-key", key);
  keys = [key, ...keys];
}

/** The address bar is no place for a key while a stream is running. */
export function takeKeyFromAddress() {
  takeKey(location.hash);
  history.replaceState(null, "", location.pathname + location.search);
}

export const hasKey = () => keys.length > 0;

/**
 * @param {string} path
 * @param {Call} [call]
 */
export const ask = (path, call) => request(`/api${path}`, { token: keys[0], ...call });

/**
 * The examples, or null if the server takes none of the keys.
 * @returns {Promise<Wire.Example[] | null>}
 */
export async function unlock() {
  // A header cannot even carry anything else.
  for (const key of keys.filter((each) => /^[ -~]+$/.test(each))) {
    try {
      const examples = await ask("/examples", { token: key });
      keys = [key];
      remember("host-key", key);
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
export const create = (scenario) => ask("/encounters", { body: scenario });

/** @param {Wire.Created} created */
export const goToTable = ({ id, tokens }) => location.assign(`/gm/${id}#${tokens.gm}`);

/**
 * Sends one command as an encounter's GM, and hangs up.
 * @param {string} id
 * @param {string | undefined} token
 * @param {(panels: Wire.Panels) => import("../table/connection.js").Command} command
 */
export function tell(id, token, command) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/${id}`);
  const send = (/** @type {object} */ frame) => socket.send(JSON.stringify(frame));
  const stamp = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return new Promise((resolve, reject) => {
    socket.onopen = () => send({ type: "hello", token });
    socket.onmessage = ({ data }) => {
      /** @type {Wire.ServerMessage} */
      const message = JSON.parse(data);
      if (message.type === "snapshot") send({ ...command(message.panels), id: stamp });
      if (message.type === "accepted") resolve(message);
      if (message.type === "rejected") reject(new Refusal(message));
    };
    socket.onclose = ({ reason }) =>
      reject(new Error(reason || "The table cannot be reached. A proxy may block websockets."));
  }).finally(() => socket.close());
}

/**
 * Opens a scenario with every opponent on autopilot. With no players, the pursuers are the opponents.
 * @param {object} scenario
 */
export async function tryAlone(scenario) {
  const created = await create(scenario);
  await tell(created.id, created.tokens.gm, ({ characters = [] }) => {
    const cast = characters ?? [];
    const anyPlayer = cast.some(({ player }) => player);
    const opponents = cast.filter(({ player, side }) => (anyPlayer ? !player : side === "pursuer"));
    return { type: "set-autopilot", characters: opponents.map(({ name }) => name) };
  });
  goToTable(created);
}
