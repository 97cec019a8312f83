// Adds characters and vehicles from dropped or pasted sheets, after showing what was read.

import { Button } from "../../ui/button.js";
import { Dialog } from "../../ui/dialog.js";
import { FileButton } from "../../ui/file-button.js";
import { h, html, inputValue, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { stylesheet } from "../../ui/stylesheet.js";
import { counted } from "../../ui/words.js";
import { LibraryPicker } from "../library/picker.js";
import { SaveToLibrary } from "../library/save-button.js";
import { RowCard, warningList } from "./row-card.js";
import { boarded, freshlyNamed, newRow, rowsOf, SIDES, withRow } from "./rows.js";
import { nameOfSource, useReading } from "./use-reading.js";

/** @import { Ride, Row, Side } from "./rows.js" */
/** @import { Source } from "./use-reading.js" */
/** @typedef {(row: Row, refusal?: string) => void} ReportRow says that a row was added, or why not */

await stylesheet("/static/shared/sheets/sheets.css");

/** Drops the second click of a double click, which would land on what lies under the dialog. */
function ignoreSecondClick() {
  const drop = (/** @type {MouseEvent} */ event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of /** @type {const} */ (["mousedown", "click"]))
    addEventListener(type, drop, { capture: true, once: true });
}

/** @param {Row[]} rows */
function addLabel(rows) {
  const parts = ["character", "vehicle"].flatMap((type) => {
    const { length } = rows.filter((row) => row.type === type);
    return length > 0 ? counted(length, type) : [];
  });
  return `Add ${parts.join(" and ")}`.trim();
}

/**
 * @typedef {object} SheetsProps
 * @property {Wire.Rulebook} rulebook
 * @property {(source: Source) => Promise<Wire.Sheets>} readSheets
 * @property {Source[]} sources what to read at once
 * @property {string[]} taken the names that are in use
 * @property {Ride[]} rides the vehicles that are there already
 * @property {(sheet: Row["sheet"]) => Side} sideFor the side that a sheet starts on
 * @property {(files: File[]) => Promise<boolean>} [interceptFiles] true if the page took the files itself
 * @property {(rows: Row[], reportRow: ReportRow) => unknown} onAdd the dialog stays if any is refused
 * @property {() => void} onClose
 * @property {import("../../ui/html.js").Children} [children] the page's own fields
 */

/** @param {SheetsProps} props */
export function SheetsDialog(props) {
  const {
    rulebook,
    readSheets,
    sources,
    taken,
    sideFor,
    interceptFiles,
    onAdd,
    onClose,
    children,
  } = props;
  const [rows, setRows] = useState(/** @type {Row[]} */ ([]));
  const [general, setGeneral] = useState(/** @type {string[]} */ ([]));
  const [adding, setAdding] = useState(false);
  const pressed = useRef(false);

  /** @param {Row[]} fresh */
  const append = (fresh) =>
    setRows((old) => [...old, ...freshlyNamed([...old, ...fresh], taken).slice(old.length)]);
  const { text, setText, read, busy, failures } = useReading(readSheets, (sheets, source) => {
    const name = nameOfSource(source);
    const found = rowsOf(sheets, name, source instanceof File);
    append(found.rows.map((row) => ({ ...row, side: sideFor(row.sheet) })));
    setGeneral((old) => [...old, ...found.general.map((warning) => `${name}: ${warning}`)]);
  });
  useLayoutEffect(() => void read(sources), []);

  const named = freshlyNamed(rows, taken);
  const newVehicles = named
    .filter(({ type, wanted }) => type === "vehicle" && wanted)
    .map(({ key, sheet, side }) => ({ key, name: sheet.name, side }));
  const rides = [...props.rides, ...newVehicles];
  const seatedRows = boarded(named, rides);
  const pending = seatedRows.filter(({ wanted, added }) => wanted && !added);

  async function add() {
    if (pressed.current) return;
    pressed.current = true;
    ignoreSecondClick();
    setAdding(true);
    let refused = false;
    /** @type {ReportRow} */
    const reportRow = (row, refusal) => {
      refused ||= refusal !== undefined;
      setRows((old) => withRow(old, { ...row, refusal, added: refusal === undefined }));
    };
    await onAdd(
      seatedRows.filter(({ wanted }) => wanted),
      reportRow,
    );
    if (!refused) return onClose();
    // Drop the rows of the vehicles that were added, since the page now lists them in `rides`.
    setRows((old) => old.filter(({ type, added }) => type === "character" || !added));
    pressed.current = false;
    setAdding(false);
  }

  const fromStock = (/** @type {Event} */ event) => {
    const select = /** @type {HTMLSelectElement} */ (event.currentTarget);
    const sheet = rulebook.stock_vehicles[Number(select.value)];
    select.value = "-1";
    if (!sheet) return;
    const sideOnFoot = SIDES.find((side) => !rides.some((ride) => ride.side === side));
    append([{ ...newRow("vehicle", sheet, "From the stock"), side: sideOnFoot ?? sideFor(sheet) }]);
  };
  const fromLibrary = (/** @type {Wire.LibraryItem} */ { kind, content }) => {
    const row = newRow(/** @type {Row["type"]} */ (kind), content, "From your library");
    append([{ ...row, side: sideFor(content) }]);
  };
  const items = pending.map(({ type, sheet }) => ({
    kind: type,
    ruleset: rulebook.id,
    content: sheet,
  }));
  const onFiles = async (/** @type {File[]} */ files) =>
    (await interceptFiles?.(files)) || read(files);
  const cards = boarded(rows, rides).map(
    (row, at) =>
      !row.added &&
      h(RowCard, {
        key: row.key,
        row,
        name: named[at]?.sheet.name,
        rides,
        rulebook,
        onChange: (changed) => setRows((old) => withRow(old, changed)),
      }),
  );
  const isVehicle = (/** @type {unknown} */ _, /** @type {number} */ at) =>
    rows[at]?.type === "vehicle";
  const failure = (
    /** @type {import("./use-reading.js").Failure} */ { source, message, retryable },
  ) =>
    html`<div class="row" role="alert">
      <p class="fault">${nameOfSource(source)} was not read. ${message}</p>
      ${retryable && source instanceof File && h(Button, { label: "Try again", onClick: () => read([source]) })}
    </div>`;

  return h(
    Dialog,
    { title: "Add from sheets", wide: true, onClose },
    html`<fieldset class="sheets stack" disabled=${adding}>
      <label class="field">
        <span>Paste stat blocks or exports here, or drop their files</span>
        <textarea rows="3" value=${text} onInput=${(/** @type {Event} */ event) => setText(inputValue(event))} />
      </label>
      <div class="row intake">
        ${h(Button, { label: "Read the text", tone: text.trim() ? "primary" : undefined, disabled: !text.trim(), onClick: () => read([text]) })}
        ${h(FileButton, { label: "Choose files", multiple: true, onFiles, onText: (pasted) => read([pasted]) })}
        <select aria-label="Add a vehicle from the stock" onChange=${fromStock}>
          <option value="-1">+ A vehicle from the stock</option>
          ${rulebook.stock_vehicles.map(({ name }, at) => html`<option value=${at}>${name}</option>`)}
        </select>
      </div>
      ${h(LibraryPicker, { rulebooks: [rulebook], kinds: ["character", "vehicle"], onPick: fromLibrary })}
      ${failures.map(failure)}
      ${warningList(general)}
      ${cards.filter(isVehicle)}
      ${cards.filter((card, at) => !isVehicle(card, at))}
      ${pending.length > 0 && children}
    </fieldset>
    <footer>
      <p class="muted sheets-status" role="status">${busy ? "Reading…" : adding && "Adding…"}</p>
      ${items.length > 0 && h(SaveToLibrary, { items })}
      ${h(Button, { label: addLabel(pending), tone: "primary", disabled: busy || adding || pending.length === 0, onClick: add })}
    </footer>`,
  );
}
