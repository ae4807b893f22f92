// The page in a real browser. `.ci/serve.sh` runs this.
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { after, afterEach, before, beforeEach, test } = require("node:test");
const { chromium } = require("playwright-core");

const WELLS = fs.readFileSync(path.join(__dirname, "wells.toml"), "utf8");
let browser, folder, server, address, page, complaints;

const save = (text) => fs.writeFileSync(path.join(folder, "wells.toml"), text);
const shoot = (name) => page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`), animations: "disabled" });
const shows = (within, text) => within.getByText(text).first().waitFor();
const button = (within, name) => within.getByRole("button", { name });
const tile = (id) => page.locator("figure", { has: button(page, `Turn ${id}`) });
const part = (name) => page.getByRole("group", { name });
const isDrawn = async (image) =>
  page.waitForFunction((img) => img.complete && img.naturalWidth > 0, await image.elementHandle());

async function start(port) {
  server = spawn(process.env.BASTIDE, ["serve", folder, "--port", port], { stdio: ["ignore", "pipe", "ignore"] });
  const [line] = await once(createInterface(server.stdout), "line");
  address = line.split(" ").at(-1);
}

async function stop() {
  server.kill();
  await once(server, "exit");
}

async function pointAt(element, x, y) {
  const box = await element.boundingBox();
  await element.hover({ position: { x: box.width * x, y: box.height * y } });
}

async function composed() {
  await page.locator("#composer[aria-busy=false]").waitFor();
  return page.locator("#draft-toml").textContent();
}

async function setEdges(edges) {
  for (const [index, side] of [..."NESW"].entries()) {
    await page.locator(`#side-${side}`).scrollIntoViewIfNeeded();
    for (let clicks = "FRCW".indexOf(edges[index]); clicks > 0; clicks--) await page.click(`#side-${side}`);
  }
}

before(async () => {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
});
after(() => browser.close());

beforeEach(async () => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "bastide-"));
  fs.copyFileSync(path.join(__dirname, "well.svg"), path.join(folder, "well.svg"));
  save(WELLS);
  await start("0");
  page = await browser.newPage({ viewport: { width: 1200, height: 760 }, permissions: ["clipboard-read", "clipboard-write"] });
  complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && complaints.push(message.text()));
  page.on("request", (request) => request.url().startsWith(address) || complaints.push(request.url()));
  await page.goto(address);
  await shows(page, "4 tiles of 2 kinds");
});

afterEach(async () => {
  await page.close();
  await stop();
  fs.rmSync(folder, { recursive: true });
  assert.deepEqual(complaints, []);
});

test("pointing names a feature, also on a turned tile", async () => {
  const gate = tile("gate");
  await isDrawn(gate.locator("img"));
  await pointAt(button(gate), 0.5, 0.05);
  await shows(gate, "City, north");
  await shows(gate, "With Well");
  await pointAt(button(gate), 0.04, 0.3);
  await shows(gate, "Feeds the city to the north");
  assert.equal(await gate.locator(".lit, .fed").count(), 2);
  await shoot("field");
  await pointAt(button(gate), 0.5, 0.95);
  await shows(gate, "Feeds no city");
  assert.equal(await gate.locator(".fed").count(), 0);

  await button(gate).click();
  await shows(gate, "90°");
  await gate.locator(".face").evaluate((face) => Promise.all(face.getAnimations().map((a) => a.finished)));
  await pointAt(button(gate), 0.95, 0.5);
  await shows(gate, "City, east");
  await shows(gate, 'on = "city:E"');
});

test("the keyboard turns a tile and goes through its features", async () => {
  const priory = tile("priory");
  await button(priory).press("ArrowRight");
  await shows(priory, "Road, south");
  await page.keyboard.press("Enter");
  await shows(priory, "Road, west");
  await page.keyboard.press("ArrowRight");
  await shows(priory, 'on = "cloister"');
});

test("an example goes turn by turn", async () => {
  const example = page.locator(".example");
  const scores = () => example.locator(".scores li").allTextContents();
  await shows(example, "Final scoring");
  assert.deepEqual(await scores(), ["Red 2", "Blue 10"]);
  await button(example, "Back").click();
  await shows(example, "Blue lays gate at [0, -1], turned 180°.");
  assert.deepEqual(await scores(), ["Red 0", "Blue 10"]);
  await isDrawn(example.locator("img"));
  await shoot("example");
  await example.getByRole("slider").press("Home");
  await button(example, "Next").click();
  await shows(example, "Turn 1 of 2");
  assert.deepEqual(await scores(), ["Red 0", "Blue 0"]);
});

test("a save redraws one tile, and keeps the scroll, rotations and turn", async () => {
  await button(tile("priory")).click();
  await button(page, "Back").click();
  await page.evaluate(() => scrollTo(0, 150));
  const drawn = [];
  page.on("request", (request) => /tiles.*svg/.test(request.url()) && drawn.push(request.url()));
  save(WELLS.replace('"FFRF"', '"RFRF"').replace("points = 3", "points = 5"));
  await shows(page, "Blue 14");
  await isDrawn(tile("priory").locator("img"));
  assert.equal(drawn.length, 1);
  await shows(page, "Turn 2 of 2");
  await shows(tile("priory"), "90°");
  assert.equal(await page.evaluate(() => scrollY), 150);
});

test("faults lie over the last good build until they are corrected", async () => {
  save(WELLS.replace('"FFRF"', '"CCRF"'));
  const faults = page.locator("#faults");
  await shows(faults, "could be one city or several");
  assert.match(await faults.locator("pre").textContent(), /edges = "CCRF"/);
  assert.equal(await page.locator("figure").count(), 2);
  await shoot("fault");
  save(WELLS);
  await faults.waitFor({ state: "hidden" });
});

test("an author's text stays text", async () => {
  const text = "<img src=x class=injected>";
  save(WELLS.replace("Village Wells", text).replace("Two gates make a city", text));
  await shows(page.locator("h1"), text);
  await shows(page.locator(".example"), text);
  save(`${WELLS}"${text}" = 1`);
  await shows(page.locator("#faults"), text);
  assert.equal(await page.locator(".injected").count(), 0);
});

test("a composed tile can be pasted into the set", async () => {
  await setEdges("CCRR");
  assert.match(await composed(), /city = \[\{ sides = "N E" \}\]\n$/);
  await part("Field, south-west (SSW WSW)").waitFor();
  await button(part("City, north and east"), "Split").click();
  assert.match(await composed(), /city = \[\{ sides = "N" \}, \{ sides = "E" \}\]/);
  await button(part("City, north"), "Join east").press("Enter");
  await button(part("City"), "Add a pennant").press("Enter");
  await composed();
  await page.keyboard.press("Enter");
  await part("City").getByLabel("Add a symbol").selectOption("well");
  await button(part("Road"), "Split").click();
  await part("Road, south").getByLabel("Where it ends").selectOption("cloister");
  await shows(page.locator("#draft-notes"), "the tile has no cloister");
  await page.check("#draft-cloister");
  await part("Road, west").getByLabel("Where it ends").selectOption("house");
  await page.fill("#draft-id", "market");
  const toml = await composed();
  assert.match(toml, /city = \[\{ sides = "N E", pennants = 2, symbols = \["well"\] \}\]/);
  await page.getByRole("link", { name: "New tile" }).click();
  await page.click("#draft-copy");
  await shows(page, "Copied");
  await isDrawn(page.locator("#easel img"));
  await shoot("composer");

  save(WELLS + (await page.evaluate(() => navigator.clipboard.readText())));
  await shows(page, "5 tiles of 3 kinds");
  await button(tile("market")).press("ArrowRight");
  await shows(tile("market"), "With 2 pennants, Well");
});

test("a road stays whole while another side is clicked past `road`", async () => {
  await setEdges("RRWF");
  assert.equal(await composed(), '[[tile]]\nid = "new-tile"\nedges = "RRWF"\n');
});

test("every PDF link gives a PDF", async () => {
  const links = await page.locator("#pdf-list a").evaluateAll((all) => all.map((link) => link.href));
  assert.ok(links.length >= 3);
  for (const link of links) assert.match(await (await page.request.get(link)).text(), /^%PDF/);
});

test("the page notices that bastide has stopped, and finds it again", async () => {
  await stop();
  await shows(page, "Stopped");
  save(WELLS.replace("count = 3", "count = 5"));
  await start(new URL(address).port);
  await shows(page, "6 tiles of 2 kinds");
});
