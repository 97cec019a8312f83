// Tells the kinds of file apart by their content, because mail and editors change a file's ending.

const EXPORT = "application/x-ndjson";
const SCENARIO_IN_TOML =
  /^[ \t]*(["']?(title|ruleset)["']?[ \t]*=|\[+[ \t]*(scene|characters|vehicles)[ \t]*\])/im;
const LIBRARY = /^\{\s*("format"\s*:\s*\d+\s*,\s*)?"items"\s*:/;
const SCENARIO_IN_JSON = /"ruleset"\s*:/i;

/** @param {File} file */
const startOf = async (file) => (await file.slice(0, 65_536).text()).trimStart();

/**
 * Returns the request body and media type that send a scenario or an export unchanged.
 * @param {File} file
 */
export async function upload(file) {
  const start = await startOf(file);
  const isJson = start.startsWith("{");
  const isExport = isJson && (/^\{.*\}\s*\n\{/.test(start) || /\.(jsonl|ndjson)$/i.test(file.name));
  const type = isExport ? EXPORT : `application/${isJson ? "json" : "toml"}`;
  return { isExport, call: { body: file, type } };
}

/** @param {File} file */
export const isLibrary = async (file) => LIBRARY.test(await startOf(file));

/**
 * Returns whether a file is meant as a scenario or an export, faulty or not. Any other may be a
 * sheet.
 * @param {File} file
 */
export async function isOwnFile(file) {
  if (/\.(toml|jsonl|ndjson)$/i.test(file.name)) return true;
  const text = (await file.slice(0, 1024 * 1024).text()).trimStart();
  if (!text.startsWith("{")) return SCENARIO_IN_TOML.test(text);
  try {
    return Object.keys(JSON.parse(text)).some((key) => /^(ruleset|scene)$/i.test(key));
  } catch {
    return SCENARIO_IN_JSON.test(text);
  }
}
