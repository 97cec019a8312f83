const RETRY_MS = 2_000;

/**
 * Adds a stylesheet and resolves once it has loaded, for a lazily loaded module with its own
 * styles. It keeps trying, because a module that has once thrown can never be imported again.
 * @param {string} href
 * @returns {Promise<unknown>}
 */
export function stylesheet(href) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  document.head.append(link);
  return new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = () => {
      link.remove();
      setTimeout(() => resolve(stylesheet(href)), RETRY_MS);
    };
  });
}
