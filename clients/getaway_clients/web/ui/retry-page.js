// Reloads the page if one of its scripts or stylesheets is refused, as a busy tunnel may do. It is
// no module, because it must be listening before any of them is fetched.
{
  const KEY = "getaway:failed-loads";
  const MOST_RETRIES = 5;
  let failed = false;
  const noteFailure = (/** @type {Event} */ { target }) => {
    failed ||= target instanceof HTMLScriptElement || target instanceof HTMLLinkElement;
  };
  addEventListener("error", noteFailure, { capture: true });
  addEventListener("load", () => {
    try {
      const failures = failed ? Number(sessionStorage.getItem(KEY)) + 1 : 0;
      sessionStorage.setItem(KEY, String(failures));
      // The wait is random, so that pages which were refused together do not return together.
      if (failed && failures <= MOST_RETRIES)
        setTimeout(() => location.reload(), failures * (500 + Math.random() * 1500));
    } catch {} // Without storage the retries could not be counted, so there are none.
  });
}
