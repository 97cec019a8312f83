// Formats names, numbers and lists as text.
/**
 * Returns a wire name as a heading: "long-chase" becomes "Long chase".
 * @param {string} name
 */
export const titled = (name) => name.charAt(0).toUpperCase() + name.slice(1).replace(/[-_]/g, " ");

/** @param {number} value */
export const signed = (value) => (value < 0 ? `−${-value}` : `+${value}`);

/**
 * Returns a chance as a whole percentage, with halves rounded up. Below 1% is "<1%" and above 99%
 * is ">99%", so that rounding never shows a certainty. The terminal's `percent` has the same rule.
 * @param {number} chance from 0 to 1
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) return "<1%";
  if (chance < 1 && chance > 0.99) return ">99%";
  return `${Math.round(chance * 100)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
