// Draws the page on which somebody waits for the GM to give them their seat back.
import { Button } from "../../ui/button.js";
import { h, html, useEffect, useState } from "../../ui/html.js";
import { Refusal } from "../../ui/http.js";
import { sendRequest } from "../state/seat-request.js";
import { entryPage } from "./entry-pages.js";

const POLL_MS = 1_000;

/**
 * `onEnd` is given the seat's token, or nothing if the seat was not granted.
 * @param {{
 *   asking: import("../state/seat-request.js").Asking, onEnd: (token?: string | null) => void,
 * }} props
 */
export function Asking({ asking: { name, body }, onEnd }) {
  const [code, setCode] = useState("");
  const [offline, setOffline] = useState(false);
  const [refusal, setRefusal] = useState("");
  const [withdraw, setWithdraw] = useState(false);
  useEffect(() => {
    let wanted = true;
    let timer = 0;
    async function poll() {
      /** @type {Wire.SeatRequestState | Error} */
      const answer = await sendRequest({ ...body, withdraw }).catch((error) => error);
      if (!wanted) return;
      const failed = answer instanceof Error;
      if (!failed && answer.state === "granted") return onEnd(answer.token);
      if (withdraw) return onEnd();
      if (answer instanceof Refusal && answer.code !== "unavailable")
        return setRefusal(answer.message);
      if (!failed && answer.state === "closed") return setRefusal("The GM has not agreed.");
      if (!failed) setCode(answer.code ?? "");
      setOffline(failed);
      timer = setTimeout(poll, POLL_MS);
    }
    poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [withdraw]);
  if (refusal) {
    return entryPage(html`<div class="stack" role="alert">
        <h2>You did not get ${name}'s seat</h2>
        <p>${refusal}</p>
      </div>
      ${h(Button, { label: "Back", onClick: () => onEnd() })}`);
  }
  return entryPage(html`<div class="stack" role="status">
      <h2>Asking the GM for ${name}'s seat…</h2>
      ${code && html`<p>The GM sees this number too, and may ask you for it.</p><p class="request-code">${code}</p>`}
      ${offline && html`<p class="fault">The server is not answering. This page keeps trying.</p>`}
    </div>
    ${h(Button, { label: "Cancel", disabled: withdraw, onClick: () => setWithdraw(true) })}`);
}
