const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  js.configs.recommended,
  { files: ["web/page/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/worker.js"], languageOptions: { globals: globals.worker } },
  // Tests run in Node, and send functions to the browser.
  { files: ["**/*.cjs", "tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
