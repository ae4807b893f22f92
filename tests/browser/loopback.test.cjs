// The same page from `bastide studio` and `bastide serve`.
const assert = require("node:assert/strict");
const { test } = require("node:test");
const { Person } = require("./person.cjs");
const { assertCommandLineAgrees, makeKit } = require("./story.cjs");

const SET = "format = 1\n[set]\nid = 'own' # mine\n\n[[tile]]\nid = 'lane'\nedges = 'FRFR'\n";

test("a kit is made by pointing, in a folder, and is the command line's", async (t) => {
  const person = new Person(t);
  await person.visit(await person.startServer("studio"));
  assertCommandLineAgrees(person, await makeKit(person));
  assert.equal(person.read("wolf-woods/wolf-woods.toml"), person.read("kit/wolf-woods.toml"));
});

test("an editor and the page change one file, and a draft outlasts the server", async (t) => {
  const person = new Person(t);
  person.write("own.toml", SET);
  const address = await person.startServer("studio", "own.toml");
  await person.visit(address);
  person.write("own.toml", `${SET}count = 4\n`);
  await person.sees("4 tiles of 1 kind");
  await (await person.has("a.tile")).click();
  await person.choose("Top side", "City");
  await person.find("City");
  assert.match(person.read("own.toml"), /id = 'own' # mine\n[^]*"CRFR"\ncount = 4/);

  await person.goTo("text");
  await person.stopServer();
  await person.sees("bastide is not running");
  await person.type("The set's text", SET.replace("FRFR", "FRF"));
  await person.sees("This text is not saved");
  await person.page.goto(await person.startServer("studio", "own.toml", "--port", new URL(address).port));
  await person.goTo("text");
  await person.click("Save this text");
  await person.sees("Line 7");
  assert.equal(person.read("own.toml"), SET.replace("FRFR", "FRF"));
  await person.goTo("tiles");
  await person.sees("The set has 1 mistake");
});

test("serve shows the set and plays it, but offers no change", async (t) => {
  const person = new Person(t);
  await person.visit(await person.startServer("serve", "royal-family"));
  await person.sees("Only for looking");
  await (await person.has("a.tile")).click();
  await person.has(".side select:disabled");
  assert.doesNotMatch(await person.page.evaluate(() => document.body.innerText), /New tile|New symbol/);
  await person.goTo("examples");
  await (await person.has("a.example")).click();
  await person.has(".payment");
  await person.goTo("table");
  await person.click("Play a game");
  await person.find("Square*");
});
