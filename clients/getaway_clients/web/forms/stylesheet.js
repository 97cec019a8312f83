/**
 * For code that is fetched late, by either page, and brings its own styles.
 * @param {string} href
 */
export function stylesheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}
