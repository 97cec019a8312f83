// A browser that blocks site data throws on any use of localStorage. The pages then only forget.

/** @param {string} key */
export function recall(key) {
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
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`getaway:${key}`);
    else localStorage.setItem(`getaway:${key}`, value);
  } catch {}
}
