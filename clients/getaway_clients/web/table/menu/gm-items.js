// Draws the GM's part of the menu, and the dialogs that it opens.

import { tellOtherTabs } from "../../shared/other-tabs.js";
import { RenameDialog } from "../../shared/rename.js";
import { Button, icon } from "../../ui/button.js";
import { Confirm, Dialog } from "../../ui/dialog.js";
import { h, html, inputValue, submit, useState } from "../../ui/html.js";
import { save } from "../../ui/http.js";
import { errorMessage, lazy, useLoad } from "../../ui/load.js";
import { EMPTY_PANELS, useAttempt, useTable } from "../state/context.js";
import { menuItem } from "./item.js";

const RehearsalChart = lazy(
  async () => (await import("../../shared/rehearsal-chart.js")).RehearsalChart,
);

function RehearseDialog() {
  const { api, close } = useTable();
  /** @type {{ value?: Wire.Rehearsal, error?: Error, loading: boolean }} */
  const { value, error, loading } = useLoad(
    (signal) => api("/rehearse", { method: "POST", signal }),
    [],
  );
  return h(
    Dialog,
    { title: "How might it go from here?", wide: true, onClose: close },
    html`<p class="muted" role="status">
      ${loading && "Playing it out…"}
      ${value && "The autopilot played every side from this position. The table is untouched."}
    </p>`,
    loading && html`<progress aria-label="Rehearsing"></progress>`,
    errorMessage(error),
    value && h(RehearsalChart, { rehearsal: value }),
  );
}

function DiscordDialog() {
  const { api, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const [url, setUrl] = useState("");
  const [changed, setChanged] = useState(/** @type {Wire.DiscordStatus | null} */ (null));
  /** @type {{ value?: Wire.DiscordStatus, error?: Error }} */
  const { value, error } = useLoad(() => api("/discord"), []);
  const status = changed ?? value;
  const put = async (/** @type {string | null} */ webhook) => {
    setChanged(await api("/discord", { method: "PUT", body: { url: webhook } }));
    setUrl("");
  };
  return h(
    Dialog,
    { title: "Post to Discord", onClose: close },
    html`<form class="stack" onSubmit=${submit(() => attempt(put(url.trim())))}>
      <p>
        Each finished action is posted to a channel, as a spectator sees it. In the channel's
        settings, open Integrations, make a webhook and copy its URL.
      </p>
      <p role="status"><b>${status && (status.connected ? "Connected." : "Not connected.")}</b> ${status?.problem}</p>
      <label class="field">
        <span>Webhook URL (a secret: it is never shown again)</span>
        <input
          type="password"
          required
          autocomplete="off"
          placeholder="https://discord.com/api/webhooks/…"
          value=${url}
          onInput=${(/** @type {Event} */ event) => setUrl(inputValue(event))}
        />
      </label>
      <footer>
        ${errorMessage(refusal ?? error)}
        ${status?.connected && h(Button, { label: "Disconnect", onClick: () => attempt(put(null)) })}
        ${h(Button, { label: "Connect", tone: "primary" })}
      </footer>
    </form>`,
  );
}

/** @param {{ title: string, verb: string, cost: string, work: () => Promise<unknown> }} props */
function ConfirmIrreversible({ title, verb, cost, work }) {
  const { close } = useTable();
  const { attempt, refusal } = useAttempt();
  const onConfirm = () => attempt(work().then(close));
  return h(
    Confirm,
    { title, verb, onConfirm, onClose: close },
    html`<p>${cost}</p>`,
    errorMessage(refusal),
  );
}

/** @param {{ attempt: (work: Promise<unknown>) => void }} props */
export function GmMenuItems({ attempt }) {
  const { liveView, api, send, open, close } = useTable();
  const { table, encounter } = Object.assign({}, EMPTY_PANELS, liveView.panels);
  async function saveScenario() {
    /** @type {Wire.CheckedScenario} */
    const { toml } = await api("/scenario");
    save(`${encounter.title}.toml`, new Blob([toml]));
  }
  const release = h(ConfirmIrreversible, {
    title: "Release the secrets?",
    verb: "Release them",
    cost: "Players and spectators will see hidden opponents, sheets and secret dice, in replays too. What they have seen cannot be taken back.",
    work: () => send({ type: "release-secrets", on: true }),
  });
  const remove = h(ConfirmIrreversible, {
    title: `Delete ${encounter.title}?`,
    verb: "Delete for good",
    cost: "The whole log goes and every link stops working. This cannot be undone, so export it first if you may want it back.",
    work: () =>
      api("", { method: "DELETE" })
        .then(tellOtherTabs)
        .then(() => location.assign("/")),
  });
  const rename = h(RenameDialog, {
    title: encounter.title,
    onRename: (title) => send({ type: "rename", title }),
    onClose: close,
  });
  return html`${menuItem("Rename", "edit", () => open(rename))}
    ${menuItem("Save the cast as a scenario", "download", () => attempt(saveScenario()))}
    ${menuItem("Rehearse from here", "chart", () => open(h(RehearseDialog, null)))}
    ${menuItem("Post to Discord", "chat", () => open(h(DiscordDialog, null)))}
    ${
      table.secrets_released
        ? menuItem("Keep the secrets again", "mask", () =>
            attempt(send({ type: "release-secrets", on: false })),
          )
        : menuItem("Release the secrets", "eye", () => open(release))
    }
    ${menuItem(table.archived ? "Reopen" : "Archive", "archive", () => attempt(send({ type: "archive", on: !table.archived }).then(close)))}
    ${menuItem("Delete", "trash", () => open(remove))}
    <a class="button quiet" href="/">${icon("flag")}All encounters</a>`;
}
