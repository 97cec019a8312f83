// Draws the start page for when the host key is missing or the server does not answer.
import { Button } from "../ui/button.js";
import { h, html, inputValue, submit, useState } from "../ui/html.js";
import { errorMessage } from "../ui/load.js";
import { hasKey, takeKey } from "./host.js";
import { PageHeader } from "./pictures.js";

/** @param {import("../ui/html.js").Children} content */
const lockedPage = (content) =>
  html`${h(PageHeader, null)}<main class="page locked stack">${content}</main>`;

/** @param {{ onRetry: () => void }} props */
export function Locked({ onRetry }) {
  const [key, setKey] = useState("");
  const unlock = () => {
    takeKey(key);
    onRetry();
  };
  const refused = { message: "That is not this server's host key." };
  return lockedPage(html`<form class="panel stack" onSubmit=${submit(unlock)}>
      <h2>Running the game?</h2>
      <p>
        Open the link that <code>getaway serve</code> printed when it started, or paste it here.
        It ends in the host key, which this browser then remembers.
      </p>
      <label class="field">
        <span>The link, or the host key</span>
        <input
          type="password"
          required
          autocomplete="off"
          value=${key}
          onInput=${(/** @type {Event} */ event) => setKey(inputValue(event))}
        />
      </label>
      ${errorMessage(hasKey() ? refused : null)}
      ${h(Button, { label: "Unlock", tone: "primary" })}
    </form>
    <section class="panel stack">
      <h2>Here to play or watch?</h2>
      <p>You need no key. Ask your GM for the table's link, or scan the QR code on their screen.</p>
    </section>`);
}

/** @param {{ error: Error, onRetry: () => void }} props */
export const ServerDown = ({ error, onRetry }) =>
  lockedPage(html`<section class="panel stack">
    <h2>Getaway is not answering</h2>
    ${errorMessage(error)}
    <p>Check that <code>getaway serve</code> is still running.</p>
    ${h(Button, { label: "Try again", tone: "primary", onClick: onRetry })}
  </section>`);
