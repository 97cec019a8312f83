// Holds what both pages need to send commands over an encounter's websocket.

/**
 * @template T
 * @typedef {T extends unknown ? Omit<T, "id" | "seen"> : never} WithoutIds
 */
/** @typedef {WithoutIds<Wire.GameCommand | Wire.TableCommand>} Command the sender adds the rest */

/** @param {string} encounter its id */
export const socketUrl = (encounter) => `${location.origin.replace("http", "ws")}/ws/${encounter}`;

/** Returns a random id. `crypto.randomUUID` is missing on plain http, which phones use on a LAN. */
export const uniqueId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
