// bastide-studio.html, opened from the disk.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const { test } = require("node:test");
const { ONE_FILE, Person } = require("./person.cjs");
const { assertCommandLineAgrees, makeKit } = require("./story.cjs");

async function atTheStarter(t, prepare) {
  const person = new Person(t);
  await person.visit(ONE_FILE, prepare);
  await person.click("Start from a small example");
  await person.sees("8 tiles of 4 kinds");
  return person;
}

async function addTile(person) {
  await person.click("New tile");
  await person.click("Done");
}

for (const browser of ["chrome", "firefox"]) {
  test(`in ${browser}, a kit is made by pointing, is still there later, and is the command line's`, async (t) => {
    const person = new Person(t, browser);
    await person.visit(ONE_FILE);
    assertCommandLineAgrees(person, await makeKit(person));
    await person.sitDown();
    await person.visit(ONE_FILE);
    await person.sees("8 tiles of 6 kinds");
    assert.equal(await person.text(), person.read("kit/wolf-woods.toml"));
  });
}

test("wrong files get a message, and leave the work in hand", async (t) => {
  const person = await atTheStarter(t);
  const before = await person.text();
  fs.truncateSync(person.write("vast.zip", ""), 2 ** 30);
  await person.click("bastide");
  for (const [file, words] of [
    [person.write("letter.docx", "Dear"), "is not something that the studio can open"],
    [person.write("cut.zip", "PK\x03\x04"), "cannot be unpacked"],
    [person.path("vast.zip"), "more than a set may hold"],
    [person.write("broken.toml", "format = 1\n[set]\nid = 'b'\n[[tile]]\nid = 'x'\nedges = 'FF'"), "Line 6"],
  ]) {
    await person.give("Open files…", file);
    await person.sees(words);
  }
  await person.click("Back to*");
  assert.equal(await person.text(), before);
});

test("paintings become tiles with guessed sides, and a saved set opens again", async (t) => {
  const person = await atTheStarter(t);
  person.write("own.toml", "format = 1\nset.id = 'own'\ntile = [{ id = 'gate', edges = 'CRFR' }, { id = 'bend', edges = 'FFRR' }]");
  person.bastide("render", "own.toml", "--format", "png");
  await person.give("Add paintings…", person.path("out/own/png/bend.png"), person.path("out/own/png/gate.png"));
  await person.has('[aria-label="field, field, road, road"]');
  await person.click("The sides are right");
  await person.has('[aria-label="city, road, field, road"]');
  await person.click("The sides are right");
  await person.sees("10 tiles of 6 kinds");
  await person.goTo("print");
  const saved = await person.download("With its pictures (.zip)", "my-expansion.zip");
  assert.deepEqual(execFileSync("unzip", ["-p", saved, "gate.png"]), fs.readFileSync(person.path("out/own/png/gate.png")));
  await person.click("bastide");
  await person.give("Open files…", person.write("list.csv", "id;edges;count\r\nlane;FRFR;5\r\n"));
  await person.sees("5 tiles of 1 kind");
  await person.click("bastide");
  await person.give("Open files…", saved);
  await person.sees("10 tiles of 6 kinds");
});

test("changes and their undoing outlast a reload and a crashed worker", async (t) => {
  const person = await atTheStarter(t, () => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const isEdit = typeof message !== "string" && new TextDecoder().decode(message).includes('"ask":"edit"');
      // The engine cannot make room for this, and aborts.
      post.call(this, ...(window.shouldCrash && isEdit ? [{ length: 2 ** 31 + 1 }] : [message, ...rest]));
    };
  });
  const before = await person.text();
  await person.goTo("tiles");
  await addTile(person);
  await person.page.evaluate(() => (window.shouldCrash = true));
  await person.click("New tile");
  await person.sees("Your work is as it was");
  await person.page.evaluate(() => (window.shouldCrash = false));
  await addTile(person);
  await person.page.reload();
  await person.sees("10 tiles of 6 kinds");
  await person.click("Undo");
  await person.click("Undo");
  await person.sees("8 tiles of 4 kinds");
  assert.equal(await person.text(), before);
  await person.click("Redo");
  await person.sees("9 tiles of 5 kinds");
});

test("a second tab's work is not overwritten", async (t) => {
  const person = await atTheStarter(t, () => addEventListener("focus", (event) => event.stopImmediatePropagation()));
  const first = person.page;
  await person.visit(ONE_FILE);
  await addTile(person);
  await (person.page = first).bringToFront();
  await person.click("Add city*");
  await person.sees("Another tab has changed the set");
  await person.sees("9 tiles of 5 kinds");
  assert.match(await person.text(), /"FFFF"/);
});

test("full storage is told, and the work is saved once there is room", async (t) => {
  const person = await atTheStarter(t, () => {
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...given) {
      if (window.isFull) throw new DOMException("full", "QuotaExceededError");
      return put.apply(this, given);
    };
  });
  await person.page.evaluate(() => (window.isFull = true));
  await addTile(person);
  await person.sees("Your last changes are not saved");
  assert.match(execFileSync("unzip", ["-p", await person.download("Download the set", "my-expansion.zip")]).toString(), /"FFFF"/);
  await person.page.evaluate(() => (window.isFull = false));
  await addTile(person);
  await person.sees("Saved in this browser");
  await person.page.reload();
  await person.sees("10 tiles of 6 kinds");
});

test("a set's words stay words, and a refusal stands beside its field", async (t) => {
  const person = await atTheStarter(t);
  await person.goTo("about");
  await person.type("Name", "<img src=x> & <b>");
  await person.sees("<img src=x> & <b>");
  await person.goTo("tiles");
  await person.click("priory*");
  await person.type("How many to print", "1e30");
  await person.has(".field:has([type=number]) .problem");
  await person.sees("Give a number from 1 to 1000");
});

test("long work can be stopped, and the search finds an example", async (t) => {
  const person = await atTheStarter(t);
  await person.goTo("playtest");
  await person.choose("Games", "10000");
  await person.click("Start the playtest");
  await person.has("progress[value]");
  await person.goTo("rules");
  await person.click("Wells*");
  await person.click("Stop");
  await person.click("Find an example");
  await person.sees("All examples");
  await person.has(".payment");
});

test("on a phone, a game against the computer is played by touch and taken back", async (t) => {
  const person = await atTheStarter(t);
  await person.page.setViewport({ width: 390, height: 844, hasTouch: true });
  await person.goTo("table");
  await person.click("Play a game");
  await person.click("Square*");
  await person.click("Lay it here");
  await person.click("Place your meeple*");
  await person.sees("Turn 2: Blue");
  assert.equal(await person.page.evaluate(() => document.documentElement.scrollWidth), 390);
  await person.click("Final scoring");
  await person.sees("The game is over");
  await person.click("Take back");
  await person.find("Final scoring");
  await person.click("Take back");
  await person.has(".log:empty");
});

test("a tile is changed by keyboard alone", async (t) => {
  const person = await atTheStarter(t);
  const press = async (name, key) => {
    const wanted = await person.find(name);
    for (let tabs = 0; !(await wanted.evaluate((own) => own === document.activeElement)); tabs++) {
      assert.ok(tabs < 80, `Tab never reaches ${name}`);
      await person.page.keyboard.press("Tab");
    }
    await person.page.keyboard.press(key);
  };
  await press("New tile", "Enter");
  await press("Top side", "c");
  await press("City", "Enter");
  await press("Add a pennant", "Enter");
  await person.find("Take a pennant off");
  assert.match((await person.text()).split('"tile-1"')[1], /edges = "CFFF"\ncity = .*pennants = 1/);
});
