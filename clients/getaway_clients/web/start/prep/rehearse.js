// Plays the draft many times on autopilot, and shows how it tends to go.

import { RehearsalChart } from "../../shared/rehearsal-chart.js";
import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { h, html, useState } from "../../ui/html.js";
import { errorMessage, useLoad } from "../../ui/load.js";
import { hostRequest } from "../host.js";

const [QUICK, THOROUGH] = [200, 1000]; // runs

/** @param {{ scenario: object, onTryAlone: () => void, onClose: () => void }} props */
export function RehearseDialog({ scenario, onTryAlone, onClose }) {
  const [order, setOrder] = useState({ runs: QUICK });
  const { runs } = order;
  /** @type {{ value?: Wire.Rehearsal, error?: Error, loading: boolean }} */
  const { value, error, loading } = useLoad(
    (signal) => hostRequest(`/scenarios/rehearse?runs=${runs}`, { body: scenario, signal }),
    [order],
  );
  return h(
    Dialog,
    { title: "Rehearsal", wide: true, onClose },
    html`<p class="muted" role="status">
      ${loading && "Playing it out…"}
      ${!loading && value && "The autopilot played every side. Whoever is hidden stayed off stage."}
    </p>`,
    loading && html`<progress aria-label="Rehearsing"></progress>`,
    errorMessage(error),
    value && h(RehearsalChart, { rehearsal: value }),
    html`<footer>
      ${h(Button, { label: "Run it longer", onClick: () => loading || setOrder({ runs: THOROUGH }) })}
      ${h(Button, { label: "Try it alone", icon: "auto", onClick: onTryAlone })}
    </footer>`,
  );
}
