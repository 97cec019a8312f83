// Wraps the browser's storage and ignores its errors, because it throws where site data is blocked.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {string} key
 * @param {Area} [area]
 */
export function readStored(key, area = "localStorage") {
  try {
    return window[area].getItem(`getaway:${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null forgets it
 * @param {Area} [area]
 */
export function writeStored(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(`getaway:${key}`);
    else window[area].setItem(`getaway:${key}`, value);
  } catch {}
}

/**
 * Returns a value that this tab has kept, or null. It outlasts a reload, and other tabs lack it.
 * @param {string} key
 * @returns {any}
 */
export const readInTab = (key) => JSON.parse(readStored(key, "sessionStorage") ?? "null");

/**
 * @param {string} key
 * @param {unknown} value null forgets it
 */
export const writeInTab = (key, value) =>
  writeStored(key, value === null ? null : JSON.stringify(value), "sessionStorage");
