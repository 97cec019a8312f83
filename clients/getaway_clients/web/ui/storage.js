// Wraps localStorage and ignores its errors, because it throws in a browser that blocks site data.

/** @param {string} key */
export function readStored(key) {
  try {
    return localStorage.getItem(`getaway:${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value null forgets it
 */
export function writeStored(key, value) {
  try {
    if (value === null) localStorage.removeItem(`getaway:${key}`);
    else localStorage.setItem(`getaway:${key}`, value);
  } catch {}
}
