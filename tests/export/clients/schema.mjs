// @ts-check
// usage: schema.mjs JSON_EXPORT...
import assert from "node:assert/strict";
import { argv, stdout } from "node:process";

import { load, readJson } from "./common.mjs";

const Ajv = load("ajv");
const folders = argv.slice(2);
for (const folder of folders) {
  const document = readJson(folder, "tileset.json");
  const validate = new Ajv({ validateFormats: false }).compile(readJson(folder, document.$schema));
  assert.ok(validate(document), `${folder}: ${JSON.stringify(validate.errors)}`);
  assert.ok(!validate({ ...document, format: 2 }), "the schema accepts another format");
  assert.ok(!validate({ ...document, tiles: [{ id: "bare" }] }), "the schema accepts a bare tile");
}
stdout.write(`Ajv: ${folders.length} exports follow their schema\n`);
