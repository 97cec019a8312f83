// Lets the host share the server over the internet, and stop again.
import { Button } from "../ui/button.js";
import { withCode } from "../ui/code-spans.js";
import { Dialog } from "../ui/dialog.js";
import { h, html, useEffect, useState } from "../ui/html.js";
import { request } from "../ui/http.js";
import { errorMessage, useLoad } from "../ui/load.js";

const POLL_MS = 1_000;

/**
 * Follows how sharing fares, by asking again and again for as long as it is not off.
 * @param {string | undefined} hostKey
 */
function useSharing(hostKey) {
  const [reads, setReads] = useState(0);
  const refresh = () => setReads((count) => count + 1);
  /** @type {{ value?: Wire.Sharing, error?: Error, loading: boolean }} */
  const { value, error, loading } = useLoad(
    () => request("/api/share", { token: hostKey }),
    [reads],
  );
  useEffect(() => {
    if (loading || !value || value.state === "off" || value.state === "fixed") return;
    const timer = setTimeout(refresh, POLL_MS);
    return () => clearTimeout(timer);
  }, [loading, value]);
  return { sharing: value, error, refresh };
}

/** @param {Wire.Sharing} sharing */
function standing({ state, address, problem }) {
  const at = html`<code>${address}</code>`;
  return {
    off: "Get an address that players can open from anywhere. It needs no account.",
    starting: "Opening a tunnel. This takes a few seconds…",
    on: html`<b>Shared.</b> Every link under a table's <b>Invite</b> now begins with ${at}.`,
    down: html`<b>Sharing is down:</b> ${problem} Getaway keeps trying.`,
    fixed: html`This server already has an address of its own, ${at}.`,
  }[state];
}

const TERMS = html`<ul class="terms">
  <li><b>Cloudflare carries the traffic and can read all of it</b>, links and secrets included.</li>
  <li>It offers these tunnels for testing only, under its own terms, and may drop one at any time.</li>
  <li>A tunnel takes 200 requests at once: enough for a table, but not for an audience.</li>
  <li>The address is new each time. Players then ask for their seats back, and you agree with one tap.</li>
</ul>`;

/** @param {{ hostKey: string | undefined, onClose: () => void }} props */
export function ShareDialog({ hostKey, onClose }) {
  const { sharing, error, refresh } = useSharing(hostKey);
  const [refusal, setRefusal] = useState("");
  const change = (/** @type {string} */ method) => () =>
    request("/api/share", { token: hostKey, method })
      .then(
        () => setRefusal(""),
        ({ message }) => setRefusal(message),
      )
      .then(refresh);
  const start = { key: "start", label: "Start sharing", onClick: change("PUT") };
  const stop = { key: "stop", label: "Stop sharing", onClick: change("DELETE") };
  return h(
    Dialog,
    { title: "Share over the internet", onClose },
    errorMessage(error),
    sharing && html`<p class="sharing" role="status">${standing(sharing)}</p>`,
    sharing && sharing.state !== "fixed" && TERMS,
    refusal && html`<p class="sharing fault" role="alert">${withCode(refusal)}</p>`,
    sharing &&
      sharing.state !== "fixed" &&
      html`<footer>
        ${h(Button, sharing.state === "off" ? { ...start, tone: "primary" } : { ...stop, tone: "danger" })}
        ${sharing.state === "on" && h(Button, { label: "Done", tone: "primary", onClick: onClose })}
      </footer>`,
  );
}

/**
 * Draws the start page's button, which also shows whether the server is shared.
 * @param {{ hostKey: string | undefined }} props
 */
export function ShareButton({ hostKey }) {
  const { sharing, refresh } = useSharing(hostKey);
  const [open, setOpen] = useState(false);
  const onClose = () => {
    setOpen(false);
    refresh();
  };
  const state = sharing?.state;
  const label = state === "on" ? "Shared" : state === "down" ? "Sharing is down" : "Share";
  return html`${h(Button, { label, icon: state === "down" ? "warning" : "invite", onClick: () => setOpen(true) })}
    ${open && h(ShareDialog, { hostKey, onClose })}`;
}
