// Says that an encounter is damaged, and lets its GM export or fork the part that is good.

import { Button } from "../../ui/button.js";
import { h, html, useState } from "../../ui/html.js";
import { download, Refusal, request } from "../../ui/http.js";
import { errorMessage, useLoad } from "../../ui/load.js";
import { address } from "../state/address.js";
import { entryPage } from "./entry-pages.js";

/** @param {{ reason: string, token: string }} props */
export function Damaged({ reason, token }) {
  const routes = `/api/encounters/${address.id}`;
  const [failure, setFailure] = useState(/** @type {Error | null} */ (null));
  // Every route answers the GM with the details, which a websocket's close has no room for.
  const { error } = useLoad(
    address.page === "gm" ? () => request(`${routes}/at/1`, { token }) : null,
    [token],
  );
  const damage = error instanceof Refusal && error.code === "damaged" ? error : null;
  const at = damage?.lastGood;
  const save = () => download(`${address.id}.jsonl`, `${routes}/export?at=${at}`, { token });
  const fork = async () => {
    /** @type {Wire.Created} */
    const { id, tokens } = await request(`${routes}/fork`, { token, body: { at } });
    location.assign(`/gm/${id}#${tokens.gm}`);
  };
  return entryPage(html`<div class="stack" role="alert">
    <h2>This encounter is damaged</h2>
    <p>${damage?.message ?? reason}</p>
    ${
      at
        ? html`<p class="muted">
              A fork or an export leaves out everything after commit ${at}. A fork has new links.
              This encounter stays as it is.
            </p>
            ${h(Button, { label: "Fork the good part", tone: "primary", onClick: () => fork().catch(setFailure) })}
            ${h(Button, { label: "Export the good part", onClick: () => save().catch(setFailure) })}`
        : html`<p class="muted">Whoever runs the game can see what is left of it.</p>`
    }
    ${errorMessage(failure)}
  </div>`);
}
