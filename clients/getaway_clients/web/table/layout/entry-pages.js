// Draws the pages that come before the table: joining, connecting, and a link that does not work.

import { TrackBanner } from "../../shared/track/banner.js";
import { Button } from "../../ui/button.js";
import { h, html, inputValue, submit, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { errorMessage, lazy } from "../../ui/load.js";
import { readStored, writeStored } from "../../ui/storage.js";

const OldSeats = lazy(async () => (await import("./old-seats.js")).OldSeats);

/** @param {import("../../ui/html.js").Children} content */
export const entryPage = (content) =>
  html`<main class="entry-page">
    <h1 class="wordmark">Getaway</h1>
    ${h(TrackBanner, null)}
    <div class="stack">${content}</div>
  </main>`;

/**
 * @param {{
 *   joinError: string, onJoin: (name: string) => void, onAsk: (seat: Wire.SeatRow) => void,
 * }} props
 */
export function Join({ joinError, onJoin, onAsk }) {
  const [name, setName] = useState(readStored("name") ?? "");
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  useLayoutEffect(() => input.current?.focus(), []);
  const join = () => {
    writeStored("name", name.trim());
    onJoin(name.trim());
  };
  return entryPage(html`<form class="stack" onSubmit=${submit(join)}>
    <h2>Join the chase</h2>
    <label class="field">
      <span>Your name</span>
      <input
        ref=${input}
        name="name"
        value=${name}
        onInput=${(/** @type {Event} */ event) => setName(inputValue(event))}
        required
        pattern=".*\\S.*"
        maxlength="60"
        autocomplete="nickname"
        enterkeyhint="go"
      />
    </label>
    ${errorMessage(joinError ? { message: joinError } : null)}
    ${h(Button, { label: "Get in", tone: "primary" })}
  </form>
  ${h(OldSeats, { onAsk })}`);
}

/** @param {{ reason: string }} props */
export const Connecting = ({ reason }) =>
  entryPage(html`<div class="stack" role="status">
    <h2>${reason ? "Offline" : "Connecting…"}</h2>
    ${reason && html`<p>${reason} This page keeps trying.</p>`}
  </div>`);

/** @param {{ reason: string }} props */
export const BadLink = ({ reason }) =>
  entryPage(html`<div class="stack" role="alert">
    <h2>This link does not open a table</h2>
    <p>${reason}</p>
    <p class="muted">Whoever runs the game can give you a new one.</p>
  </div>`);
