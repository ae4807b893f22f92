// Pictures of every screen at three widths, to look at and for the manual:
// bash .ci/studio.sh BINARY tests/browser/screens.cjs
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { DESKTOP, ONE_FILE, Person } = require("./person.cjs");
const { makeKit } = require("./story.cjs");

const WIDTHS = { tablet: { width: 820, height: 1180 }, phone: { width: 390, height: 844 }, desktop: DESKTOP };
const IN_THE_MANUAL = { tiles: "studio", tile: "studio-tile", rule: "studio-rule" };

test("no screen is wider than its window", async (t) => {
  const person = new Person(t);
  const look = async (screen) => {
    for (const [name, size] of Object.entries(WIDTHS)) {
      await person.page.setViewport(size);
      await person.drawn();
      const file = await person.shoot(`${name}-${screen}`);
      if ((await person.page.evaluate(() => document.documentElement.scrollWidth)) > size.width) person.complaints.push(file);
      if (size === DESKTOP && IN_THE_MANUAL[screen]) fs.copyFileSync(file, path.join(__dirname, `../../docs/images/${IN_THE_MANUAL[screen]}.png`));
    }
  };
  await person.visit(ONE_FILE);
  await makeKit(person, look);
  for (const screen of ["about", "text"]) await person.goTo(screen).then(() => look(screen));
});
