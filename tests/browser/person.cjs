// Someone at the studio, who finds things by their names and clicks them. `.ci/studio.sh` runs the tests.
const assert = require("node:assert/strict");
const { execFileSync, spawn } = require("node:child_process");
const { once } = require("node:events");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { createInterface } = require("node:readline");
const { setTimeout: pause } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const puppeteer = require("puppeteer-core");

const TARGET = path.join(__dirname, "../../target");
const ONE_FILE = pathToFileURL(path.join(TARGET, "bastide-studio.html")).href;
/** Only a test that has already failed waits this long. */
const PATIENCE_MS = 180_000;
const DESKTOP = { width: 1360, height: 820 };

/** Runs in the page. A name that ends in * may go on. */
function named(name, nth) {
  if (document.querySelector("[aria-busy=true]") || document.querySelector(".saved")?.textContent === "Saving…") return;
  const nameOf = (own) => (own.getAttribute("aria-label") ?? (own.labels?.[0] ?? own).textContent).trim();
  const fits = (own) => (name.endsWith("*") ? nameOf(own).startsWith(name.slice(0, -1)) : nameOf(own) === name);
  const all = (document.querySelector("dialog") ?? document).querySelectorAll("a, button, input, select, summary, textarea");
  return [...all].filter((own) => fits(own) && !own.matches(":disabled") && own.checkVisibility()).at(nth);
}

class Person {
  /** Whatever the page should never do. */
  complaints = [];

  /** `test` is node's context, which tidies up afterwards. */
  constructor(test, browser = "chrome") {
    this.kind = browser;
    this.folder = fs.mkdtempSync(path.join(os.tmpdir(), "bastide "));
    fs.mkdirSync(this.path("downloads"));
    test.after(async () => {
      await this.shoot(test.name ?? "last").catch(() => {});
      await this.browser?.close();
      await this.stopServer();
      fs.rmSync(this.folder, { recursive: true });
      assert.deepEqual(this.complaints, []);
    });
  }

  path(...parts) {
    return path.join(this.folder, ...parts);
  }

  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
    return this.path(name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  bastide(...words) {
    return execFileSync(process.env.BASTIDE, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** Gives the address that it prints. */
  async startServer(command, ...words) {
    const port = words.includes("--port") ? [] : ["--port", "0"];
    this.server = spawn(process.env.BASTIDE, [command, ...port, ...words], { cwd: this.folder, stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(this.server.stdout)) {
      if (line.startsWith(command === "studio" ? "Edit at" : "Preview at")) {
        this.server.stdout.resume();
        return line.match(/http\S+/)[0];
      }
    }
    assert.fail("it printed no address");
  }

  async stopServer() {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = undefined;
  }

  /** Starts the browser, with all that it kept from before. */
  async sitDown() {
    await this.browser?.close();
    const quiet = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
    const own = {
      chrome: {
        executablePath: process.env.CHROMIUM,
        args: [...quiet, ...(process.getuid?.() === 0 ? ["--no-sandbox"] : [])],
        downloadBehavior: { policy: "allow", downloadPath: this.path("downloads") },
      },
      firefox: {
        executablePath: process.env.FIREFOX,
        extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": this.path("downloads") },
      },
    };
    const usual = { browser: this.kind, userDataDir: this.path("profile"), defaultViewport: DESKTOP, timeout: PATIENCE_MS };
    fs.mkdirSync(usual.userDataDir, { recursive: true });
    this.browser = await puppeteer.launch({ ...usual, ...own[this.kind] });
  }

  /** In a new tab. `prepare` runs there before the page does. */
  async visit(address, prepare) {
    if (!this.browser) await this.sitDown();
    const page = (this.page = await this.browser.newPage());
    const home = address.replace(/#.*/, "");
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.complaints.push(error.message));
    page.on("console", (message) => /Content.Security.Policy/i.test(message.text()) && this.complaints.push(message.text()));
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(home) || this.complaints.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());
    if (prepare) await page.evaluateOnNewDocument(prepare);
    await page.goto(address);
    await page.waitForSelector("main");
  }

  async #until(what, check, ...given) {
    try {
      return await this.page.waitForFunction(check, { polling: 30 }, ...given);
    } catch (error) {
      const shown = await this.page.evaluate(() => document.body.innerText);
      throw new Error(`${what} never came. The page says:\n${shown}`, { cause: error });
    }
  }

  find(name, nth = 0) {
    return this.#until(name, named, name, nth);
  }

  async click(name, nth = 0) {
    const own = await this.find(name, nth);
    await own.evaluate((element) => element.scrollIntoView({ block: "center", inline: "center" }));
    await (this.page.viewport().hasTouch ? own.tap() : own.click());
  }

  async goTo(screen) {
    await (await this.page.waitForSelector(`nav [href="#${screen}"]`)).click();
    await this.page.waitForSelector(`nav [href="#${screen}"][aria-current=page]`);
  }

  async choose(name, label) {
    const menu = await this.find(name);
    const options = await menu.$$eval("option", (all) => all.map((option) => option.textContent));
    assert.ok(options.includes(label), `${name} has no ${label}: ${options}`);
    await menu.select(String(options.indexOf(label)));
  }

  async type(name, text) {
    const field = await this.find(name);
    await field.evaluate((element) => (element.focus(), element.select()));
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Tab");
  }

  async give(name, ...files) {
    await (await this.find(name)).uploadFile(...files);
  }

  async pointOnTile(x, y) {
    const box = await (await this.page.waitForSelector(".parts")).boundingBox();
    return [box.x + box.width * x, box.y + box.height * y];
  }

  async dragOntoTile(name, x, y) {
    const emblem = await this.find(name);
    await emblem.hover();
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pointOnTile(x, y)), { steps: 4 });
    await this.page.mouse.up();
  }

  sees(text) {
    return this.#until(text, (text) => document.body.innerText.includes(text), text);
  }

  has(selector) {
    return this.#until(selector, (selector) => document.querySelector(selector), selector);
  }

  async text() {
    await this.goTo("text");
    return (await this.find("The set's text")).evaluate((area) => area.value);
  }

  /** Waits for every picture in sight. */
  drawn() {
    return this.#until("a picture", () => {
      const isInSight = (own) => own.checkVisibility() && own.getBoundingClientRect().top < innerHeight && own.getBoundingClientRect().bottom > 0;
      const isHidden = (own) => own.closest(".palette, .scroller, dialog") && own.getBoundingClientRect().top > own.closest(".palette, .scroller, dialog").getBoundingClientRect().bottom;
      const isAside = (own) => own.getBoundingClientRect().left > innerWidth;
      const due = [...document.querySelectorAll("studio-picture:not([drawn])")].filter((own) => isInSight(own) && !isHidden(own) && !isAside(own));
      return !due.length && [...document.images].every((image) => image.complete) && !document.querySelector(".awaited, .stale, [aria-busy=true]");
    });
  }

  async shoot(name) {
    fs.mkdirSync(path.join(TARGET, "screenshots"), { recursive: true });
    await this.page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
    const file = path.join(TARGET, "screenshots", `${name.replace(/\W+/g, "-")}.png`);
    await this.page.screenshot({ path: file });
    return file;
  }

  /** Clicks, and gives the path of the file that comes of it. */
  async download(name, file) {
    await this.click(name);
    await this.sees(`${file} is in your downloads`);
    const isThere = () => fs.statSync(this.path("downloads", file), { throwIfNoEntry: false })?.size > 0;
    for (let waited = 0; !isThere(); waited += 100) assert.ok(await pause(100, waited < PATIENCE_MS), file);
    return this.path("downloads", file);
  }
}

module.exports = { DESKTOP, ONE_FILE, Person };
