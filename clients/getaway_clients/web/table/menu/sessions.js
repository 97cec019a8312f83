// Draws the story so far: each session in a few lines, with its recap to download.
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, useState } from "../../ui/html.js";
import { errorMessage, useLoad } from "../../ui/load.js";
import { SceneSummaries } from "../journal/last-time.js";
import { Field, ownField } from "../offers/fields.js";
import { useAttempt, useTable } from "../state/context.js";

export function SessionsDialog() {
  const { liveView, api, download, close } = useTable();
  const { attempt, refusal } = useAttempt();
  const { title, session: latest = 1 } = liveView.panels.encounter ?? {};
  const [picked, setPicked] = useState(latest);
  const session = Math.min(picked, latest);
  /** @type {{ value?: Wire.SessionSummary, error?: Error }} */
  const { value, error } = useLoad(() => api(`/sessions/${session}`), [session]);
  const choices = Array.from({ length: latest }, (_, back) => ({
    value: latest - back,
    label: `Session ${latest - back}`,
  }));
  const field = ownField({ name: "session", label: "Which", type: "choice", choices });
  const save = () =>
    attempt(download(`${title}, session ${session}.md`, `/recap?session=${session}`));
  return h(
    Dialog,
    { title: "The story so far", onClose: close },
    html`<div class="stack">
      ${h(Field, { field, value: session, onChange: setPicked, refusal: null })}
      ${value && h(SceneSummaries, { scenes: value.scenes })}
      ${value?.scenes.length === 0 && html`<p class="muted">Nothing was played in it.</p>`}
      <footer>
        ${errorMessage(refusal ?? error)}
        ${h(Button, { label: "Download this session's recap", icon: "download", onClick: save })}
      </footer>
    </div>`,
  );
}
