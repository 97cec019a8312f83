// Tells a player who returns what happened in the last session.
import { Button } from "../../ui/button.js";
import { h, html, useEffect, useState } from "../../ui/html.js";
import { useLoad } from "../../ui/load.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { titled } from "../../ui/words.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";

const A_LONG_BREAK_MS = 8 * 3_600_000;

/** @param {{ scenes: Wire.SceneSummary[] }} props */
export const SceneSummaries = ({ scenes }) =>
  scenes.map(
    ({ title, kind, outcome, highlights }) => html`<div class="scene-summary">
      <p><b>${title || titled(kind)}</b> <span class="muted">${titled(outcome ?? "not decided")}</span></p>
      <ul>${highlights.map((text) => html`<li>${text}</li>`)}</ul>
    </div>`,
  );

/**
 * Returns the session that this device last saw, if that was long ago, and else 0. So a player who
 * comes before the GM has begun the new session is still reminded of the old one.
 * @param {number} session the present one
 * @param {number} seq which changes as play goes on
 */
function useSessionBeforeBreak(session, seq) {
  const key = `visit:${address.id}`;
  const [before] = useState(() => {
    const [seen = 0, at = Date.now()] = JSON.parse(readStored(key) ?? "[]");
    return Date.now() - at > A_LONG_BREAK_MS ? seen : 0;
  });
  useEffect(() => writeStored(key, JSON.stringify([session, Date.now()])), [session, seq]);
  return before;
}

export function LastTime() {
  const { liveView, connectionState, api } = useTable();
  const key = `reminded:${address.id}`;
  const session = liveView.panels.encounter?.session ?? 1;
  const last = useSessionBeforeBreak(session, liveView.seq) === session ? session : session - 1;
  const [reminded, setReminded] = useState(Number(readStored(key)));
  const isDue = last > 0 && last !== reminded;
  /** @type {{ value?: Wire.SessionSummary }} */
  const { value } = useLoad(isDue ? () => api(`/sessions/${last}`) : null, [isDue, last]);
  const isShown = isDue && value?.session === last && value.scenes.length > 0;
  const dismiss = () => {
    writeStored(key, String(last));
    setReminded(last);
  };
  // Making a move puts it away too, so that it never costs a player a tap.
  useEffect(() => {
    if (isShown && connectionState.busy && liveView.panels.you?.characters.length) dismiss();
  }, [connectionState.busy]);
  if (!isShown) return null;
  return html`<section class="missed last-time panel stack" tabindex="0" aria-label="Last time">
    <h2>Last time</h2>
    ${h(SceneSummaries, { scenes: value.scenes })}
    ${h(Button, { label: "Got it", onClick: dismiss })}
  </section>`;
}
