// Lists the example chases, each with the buttons that start it or edit a copy.
import { Button } from "../ui/button.js";
import { h, html } from "../ui/html.js";
import { useLoad } from "../ui/load.js";
import { counted } from "../ui/words.js";
import { create, goToTable, hostRequest, tryAlone } from "./host.js";
import { castPicture } from "./pictures.js";

/**
 * @typedef {object} Props
 * @property {Wire.Rulebook} rulebook
 * @property {import("./use-task.js").Run} run
 * @property {(scenario: Record<string, any>) => void} onEdit
 */

/** @param {Props & { example: Wire.Example }} props */
function Example({ example: { name, title, kind }, rulebook, run, onEdit }) {
  const load = () => hostRequest(`/examples/${name}`);
  const { value: scenario } = useLoad(load, []);
  /** @type {{ player?: boolean }[]} */
  const characters = scenario?.characters ?? [];
  const players = characters.filter(({ player }) => player).length;
  const failure = `${title} did not open.`;
  /** @type {(label: string, tone: string, hint: string, work: () => unknown) => unknown} */
  const button = (label, tone, hint, work) =>
    html`<button class="button ${tone}" title=${hint} aria-label="${label}: ${title}" onClick=${() => run(failure, work)}>
      ${label}
    </button>`;
  return html`<li class="example">
    ${castPicture(scenario ?? {})}
    <h4>${title}</h4>
    <p class="muted">
      ${rulebook.scenes.find((scene) => scene.kind === kind)?.label}
      ${scenario && ` · ${counted(players, "player")}`}
    </p>
    <div class="row">
      ${button("Start", "primary", "Open the table and invite your players", async () => goToTable(await create({ example: name })))}
      ${button("Try it alone", "", "You play the heroes, and the opponents drive themselves", () => tryAlone({ example: name }))}
      ${h(Button, {
        label: `Edit a copy of ${title}`,
        icon: "edit",
        iconOnly: true,
        tone: "quiet",
        onClick: () => run(failure, async () => onEdit(await load())),
      })}
    </div>
  </li>`;
}

/** @param {Omit<Props, "rulebook"> & { examples: Wire.Example[], rulebooks: Wire.Rulebook[] }} props */
export function Examples({ examples, rulebooks, ...props }) {
  return html`<section class="stack">
    <div class="heading">
      <h2>Start a chase</h2>
      <p class="muted">Each is ready to play. Try one alone, and the opponents drive themselves.</p>
    </div>
    ${rulebooks.map(
      (rulebook) =>
        html`<h3 class="eyebrow rule-off">${rulebook.title}</h3>
          <ul class="examples">
            ${examples
              .filter(({ ruleset }) => ruleset === rulebook.id)
              .map((example) => h(Example, { key: example.name, example, rulebook, ...props }))}
          </ul>`,
    )}
  </section>`;
}
