// Finds a free name for a new character or vehicle.
export const LONGEST_NAME = 60;

/** @param {string} name */
const normalized = (name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/**
 * Returns "Cruiser" if nobody has that name, or else "Cruiser 2".
 * @param {string} wanted
 * @param {string[]} names those that are taken
 */
export function freeName(wanted, names) {
  const taken = new Set(names.map(normalized));
  const stem = [...wanted.replace(/ \d+$/, "")].slice(0, LONGEST_NAME - 4).join("");
  let name = wanted;
  for (let number = 2; taken.has(normalized(name)); number++) name = `${stem} ${number}`;
  return name;
}
