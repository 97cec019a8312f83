// Copies the pinned libraries into the web app, so that an install needs no Node and no CDN.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

const VENDOR = "getaway_clients/web/vendor";

const modules = {
  preact: ["preact/dist/preact.module.js", 'export * from "preact";'],
  hooks: ["preact/hooks/dist/hooks.module.js", 'export * from "preact/hooks";'],
  htm: ["htm/dist/htm.module.js", 'export { default } from "htm";'],
};
const files = {
  "preact.LICENSE": "preact/LICENSE",
  "htm.LICENSE": "htm/LICENSE",
  "barlow-condensed.LICENSE": "@fontsource/barlow-condensed/LICENSE",
  "barlow-condensed.woff2":
    "@fontsource/barlow-condensed/files/barlow-condensed-latin-600-normal.woff2",
};

for (const [name, [source, types]] of Object.entries(modules)) {
  const code = readFileSync(`node_modules/${source}`, "utf8")
    // A bare name needs an import map, which is an inline script, which the pages' policy forbids.
    .replace('from"preact"', 'from"./preact.js"')
    .replace(/\/\/# sourceMappingURL=.*\n?/, "");
  writeFileSync(`${VENDOR}/${name}.js`, code);
  writeFileSync(`${VENDOR}/${name}.d.ts`, `${types}\n`);
}
for (const [name, source] of Object.entries(files)) {
  copyFileSync(`node_modules/${source}`, `${VENDOR}/${name}`);
}
