// The one-file studio in Chromium, against a native build. `cargo bench` runs this.
const { ONE_FILE, Person } = require("../tests/browser/person.cjs");

const RUNS = 5;
const median = (/** @type {number[]} */ all) => all.toSorted((a, b) => a - b)[all.length >> 1];

/** Runs in the page: when its first screen was drawn. */
function noteReadiness() {
  const watcher = new MutationObserver(() => {
    if (!document.querySelector("studio-picture[drawn]")) return;
    watcher.disconnect();
    document.documentElement.dataset.ready = String(performance.now());
  });
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
}

/**
 * Runs in the page: from choosing a side until the new picture is decoded.
 * @param {number} run
 */
async function timeEdit(run) {
  const menu = /** @type {HTMLSelectElement} */ (document.querySelectorAll(".side select")[run % 4]);
  const image = /** @type {HTMLImageElement} */ (document.querySelector(".canvas img"));
  const started = performance.now();
  menu.value = String((Number(menu.value) + 1) % 3);
  menu.dispatchEvent(new Event("change"));
  await new Promise((loaded) => (image.onload = loaded));
  await image.decode();
  return performance.now() - started;
}

/** Runs in the page: the gaps between frames, on the way to the bottom. */
async function timeScrolling() {
  const gaps = [];
  for (let last = performance.now(); scrollY + innerHeight < document.documentElement.scrollHeight - 1; ) {
    scrollBy(0, 20);
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
    last = performance.now();
  }
  return gaps.sort((a, b) => a - b);
}

/** @param {Person} person */
async function measure(person) {
  const [builds, starts, edits] = /** @type {number[][]} */ ([[], [], []]);
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now();
    person.bastide("build", "royal-family", "--jobs", "1", "--out", `out-${run}`);
    builds.push(performance.now() - started);
    await person.sitDown();
    await person.visit(ONE_FILE, noteReadiness);
    starts.push(Number(await (await person.has("[data-ready]")).evaluate((/** @type {HTMLElement} */ root) => root.dataset.ready)));
    if (run === 0) await person.click("The Royal Family");
    await person.sees("kinds");
    await person.drawn();
    await (await person.has(`a.tile[href="#tiles/${run}"]`)).click();
    await person.find("Top side");
    await person.drawn();
    edits.push(await person.page.evaluate(timeEdit, run));
    await person.click("Undo");
    await person.click("Done");
  }
  const build = median(builds);
  /** @type {(what: string, times: number[], target: string) => void} */
  const tell = (what, times, target) =>
    console.log(`studio: ${what}: ${(median(times) / build).toFixed(2)} of a build, ${median(times).toFixed(0)} ms against ${build.toFixed(0)} ms (target: ${target})`);
  tell("ready", starts, "3");
  tell("one tile edited", edits, "0.2");

  const shapes = ["FRFR", "FFRR", "CFFF", "CRFR", "FRRR", "CFRR", "CRRF", "FWFW"];
  const tiles = Array.from({ length: 200 }, (_, nth) => `[[tile]]\nid = "t${nth}"\nedges = "${shapes[nth % shapes.length]}"`);
  await person.click("bastide");
  await person.give("Open files…", person.write("many.toml", `format = 1\nset.id = "many"\n${tiles.join("\n")}`));
  await person.sees("200 kinds");
  const gaps = await person.page.evaluate(timeScrolling);
  console.log(`studio: scrolling 200 tiles: ${median(gaps).toFixed(0)} ms a frame, and at worst ${gaps.at(-1).toFixed(0)} ms`);
}

let tidyUp = async () => {};
const person = new Person({ after: (/** @type {typeof tidyUp} */ own) => (tidyUp = own) });
void measure(person).finally(tidyUp);
