// Lowers and minifies the scripts that Vite only copies, and puts the polyfills beside them.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { minifySync, transformWithOxc } from "vite";

const [site, target] = [process.argv[2], JSON.parse(process.argv[3])];
const POLYFILLS = {
  "core.js": "core-js-bundle/minified.js",
  "has.js": "css-has-pseudo/dist/browser-global.js",
  "dialog.js": "dialog-polyfill/dist/dialog-polyfill.js",
};

for (const name of readdirSync(`${site}/scripts`)) {
  const path = `${site}/scripts/${name}`;
  // browser.js has to run in browsers below the floor, so it gets no newer syntax than it was written in.
  if (name === "browser.js") continue;
  const lowered = await transformWithOxc(readFileSync(path, "utf8"), name, { target, sourceType: "script" });
  const { code, errors } = minifySync(name, lowered.code, { compress: { target } });
  if (errors.length) throw new Error(`${name}: ${errors[0].message}`);
  writeFileSync(path, code);
}

mkdirSync(`${site}/polyfills`, { recursive: true });
for (const [name, source] of Object.entries(POLYFILLS)) {
  copyFileSync(`node_modules/${source}`, `${site}/polyfills/${name}`);
}
