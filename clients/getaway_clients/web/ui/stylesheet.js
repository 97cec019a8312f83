/**
 * Adds a stylesheet and resolves once it has loaded, for a lazily loaded module with its own
 * styles.
 * @param {string} href
 */
export function stylesheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}
