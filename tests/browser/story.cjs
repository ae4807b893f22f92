// From nothing to a kit, without seeing any TOML. `look` is called at each screen.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");

/** Each tile's sides, clockwise from the top, and whether its forest has a wolf. */
const TILES = [
  ["Forest Field Field Field", true],
  ["Forest Forest Field Field", true],
  ["Forest Road Field Road", false],
  ["Forest Field Forest Field", true],
  ["Forest Field City Field", false],
  ["Forest Forest Road Road", true],
];

async function makeTiles(person, look) {
  await person.sees("Choose your first tile");
  await look("tiles-none");
  for (const [index, [sides, hasWolf]] of TILES.entries()) {
    await person.click("New tile");
    await person.sees(index ? `${index + 1} of ${index + 1}` : "Parts");
    for (const [nth, kind] of sides.split(" ").entries()) {
      if (kind !== "Field") await person.choose(`${["Top", "Right", "Bottom", "Left"][nth]} side`, kind);
    }
    if (index === 0) {
      await person.click("New symbol…");
      await look("symbols");
      await person.click("Wolf");
      await person.sees("Where does “Wolf” go?");
      await person.click("Forest");
      await person.type("How many to print", "3");
    } else if (hasWolf) {
      await person.dragOntoTile("Wolf", 0.5, 0.07);
    }
    if (hasWolf) await person.find("Take Wolf off");
  }
  await look("tile");
  await person.click("Done");
  await person.sees("8 tiles of 6 kinds");
  await look("tiles");
}

async function makeRule(person, look) {
  await person.goTo("pieces");
  await look("pieces");
  await person.click("WolfSymbol*");
  await person.sees("All pieces");
  await look("piece");
  await person.goTo("rules");
  await person.sees("2 points for each tile");
  await look("rules");
  await person.click("New rule*");
  await look("ideas");
  await person.click("Extra points*");
  await person.type("Score points", "3");
  await person.sees("3 points for each wolf");
  await look("rule");
}

async function playExample(person, look) {
  await person.goTo("table");
  await look("table-none");
  await person.click("Lay tiles by hand");
  await person.click("Take tile-1");
  await person.click("Make it the first tile");
  await person.click("Take tile-1");
  await person.click("Square 0, -1");
  await look("table-laying");
  await person.click("Lay it here");
  await person.find("No meeple");
  await look("table-deciding");
  await person.click("Place your meeple: forest");
  await person.sees("2 tiles × 2 + 2 wolves × 3 = 10");
  await look("table-scored");
  await person.click("Keep as an example…");
  await person.type("Title", "Two wolves");
  await person.click("Keep it");
  await person.sees("All examples");
  await person.sees("= 10");
  await look("example");
  await person.goTo("examples");
  await look("examples");
}

async function makeKit(person, look = async () => {}) {
  await look("start");
  await person.type("What is it called?", "Wolf Woods");
  await person.click("Start", -1);
  await makeTiles(person, look);
  await makeRule(person, look);
  await playExample(person, look);
  await person.goTo("playtest");
  await person.click("Start the playtest");
  await person.sees("What it found");
  await look("playtest");
  await person.goTo("print");
  await person.choose("Paper", "Letter");
  await person.has(".pages:not(.stale) img");
  await look("print");
  return person.download("Download the kit", "wolf-woods-kit.zip");
}

function assertCommandLineAgrees(person, kit) {
  execFileSync("unzip", ["-q", kit, "-d", person.path("kit")]);
  person.bastide("build", "kit");
  const pdfs = (folder) => fs.readdirSync(person.path(folder)).filter((name) => name.endsWith(".pdf"));
  assert.deepEqual(pdfs("kit/print"), pdfs("out/wolf-woods"));
  assert.ok(pdfs("kit/print").length >= 4);
  const bytes = (...parts) => fs.readFileSync(person.path(...parts));
  assert.deepEqual(pdfs("kit/print").filter((name) => !bytes("kit/print", name).equals(bytes("out/wolf-woods", name))), []);
}

module.exports = { assertCommandLineAgrees, makeKit };
