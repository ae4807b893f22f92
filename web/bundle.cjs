// Puts the page, the worker and the engine into one file. Usage: bundle.cjs ENGINE.wasm OUT.html
const { createHash } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");
const { gzipSync } = require("node:zlib");
const { buildSync } = require("esbuild");

const MOST_BYTES = 8_000_000;
const [engine, out] = process.argv.slice(2);

/** @param {string} file */
const bundled = (file) =>
  buildSync({ entryPoints: [path.join(__dirname, file)], bundle: true, minify: true, write: false }).outputFiles[0].text;

/** @param {string} text */
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/**
 * Custom sections hold only notes for tools that we do not run.
 * @param {Buffer} wasm
 */
function withoutCustomSections(wasm) {
  const kept = [wasm.subarray(0, 8)];
  for (let start = 8, end; start < wasm.length; start = end) {
    let [size, scale] = [0, 1];
    end = start + 1;
    do [size, scale] = [size + (wasm[end] & 127) * scale, scale * 128];
    while (wasm[end++] > 127);
    end += size;
    if (wasm[start] !== 0) kept.push(wasm.subarray(start, end));
  }
  return Buffer.concat(kept);
}

const [script, style, worker] = ["page/main.js", "page/page.css", "worker.js"].map(bundled);
const policy =
  `default-src 'none'; script-src ${hash(script)} 'wasm-unsafe-eval'; style-src ${hash(style)}; ` +
  "img-src data: blob:; worker-src blob:; base-uri 'none'; form-action 'none'";
const icon = fs.readFileSync(path.join(__dirname, "page/icon.svg")).toString("base64");
const packed = gzipSync(withoutCustomSections(fs.readFileSync(engine)), { level: 9 }).toString("base64");
const parts = {
  '<link rel="icon" href="icon.svg">':
    `<meta http-equiv="Content-Security-Policy" content="${policy}">\n` +
    `<link rel="icon" href="data:image/svg+xml;base64,${icon}">`,
  '<link rel="stylesheet" href="page.css">': `<style>${style}</style>`,
  '<script type="module" src="main.js"></script>':
    `<script type="text/plain" id="worker">${worker}</script>\n` +
    `<script type="text/plain" id="engine">${packed}</script>\n<script>${script}</script>`,
};
let page = fs.readFileSync(path.join(__dirname, "page/index.html"), "utf8");
for (const [tag, inline] of Object.entries(parts)) {
  if (!page.includes(tag)) throw new Error(`index.html has no ${tag}`);
  page = page.replace(tag, () => inline);
}
const bytes = Buffer.byteLength(page);
fs.writeFileSync(out, page);
console.log(`Wrote ${out}: ${(bytes / 1e6).toFixed(2)} MB`);
if (bytes > MOST_BYTES) throw new Error(`that is more than ${MOST_BYTES / 1e6} MB`);
