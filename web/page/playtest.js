// Many games by the computer, and what they show.

import { button, heading, labelled, menu, onward } from "./controls.js";
import { h } from "./dom.js";
import { png } from "./picture.js";
import { askLong, state } from "./state.js";

/** @import {Answer, Cell, Comparison, Report, Shown} from "./types.js" */

const GAMES = [100, 500, 2000, 10_000];
const wanted = { games: GAMES[0], players: 2, plays_well: true };
/** @type {{report: Answer & Report, of: string, revision: string | null} | undefined} */
let last;

/** @param {Shown} view */
export function playtestScreen({ file, revision }) {
  const of = `${state.home.setId()} ${file}`;
  const run = async () => {
    const report = /** @type {(Answer & Report) | undefined} */ (await askLong("Playing", { ask: "playtest", ...wanted }));
    if (report) last = { report, of, revision };
  };
  const own = last?.of === of ? last : undefined;
  const counts = Array.from({ length: state.catalogue.most_players - 1 }, (_, nth) => String(nth + 2));
  return h(
    "div.screen",
    { key: "playtest" },
    heading("Playtest", "The computer plays many games with your expansion and without it, and tells you what changes.", onward("Print the kit", "#print", !!own)),
    h(
      "section.card.row.naming",
      {},
      labelled("Games", menu("Games", GAMES.map(String), GAMES.indexOf(wanted.games), (nth) => (wanted.games = GAMES[nth]))),
      labelled("Players", menu("Players", counts, wanted.players - 2, (nth) => (wanted.players = nth + 2))),
      labelled("They play", menu("They play", ["For points", "At random, which is quicker"], Number(!wanted.plays_well), (nth) => (wanted.plays_well = nth === 0))),
      button(own ? "Play again" : "Start the playtest", run, { class: !own && "main", disabled: !!state.job }),
    ),
    own && own.revision !== revision && h("p.problem.warning", {}, "The set has changed since this playtest."),
    own ? report(own.report) : h("div.felt", {}, h("div.empty", {}, h("h2", {}, "Is it fair? Does it matter?"), h("p", {}, "A playtest shows how often each rule comes up, what it is worth, and whether it favours whoever starts."))),
  );
}

/** @param {Answer & Report} report */
function report({ headlines, method, findings, caveats, tables, files }) {
  const listed = (/** @type {string[]} */ all) => h("ul.findings", {}, all.map((words) => h("li", {}, words)));
  return [
    h(
      "div.pair",
      {},
      h(
        "section.card",
        {},
        h("h2", {}, "What it found"),
        h("ul.headlines", {}, headlines.map(({ figure, words }) => h("li", {}, h("b", {}, figure), words))),
        listed(findings),
        h("details", {}, h("summary", {}, "How it was tested"), h("small", {}, [method, ...caveats].join(" "))),
      ),
      h("figure.felt.stage", {}, png(files[0][1], "A finished game"), h("figcaption.hint", {}, "The first of the games")),
    ),
    h("div.pair.broad", {}, tables.map(comparison)),
  ];
}

/** @param {Comparison} comparison */
function comparison({ title, columns, rows }) {
  const cell = (/** @type {Cell | null} */ own) =>
    h("td", {}, own ? [own.value, own.interval && h("small", {}, ` ${own.interval}`), own.bar !== null && h("span.bar", { style: { "--share": own.bar } })] : "–");
  const head = h("tr", {}, h("td"), columns.map((column) => h("th", { scope: "col" }, column)));
  const body = rows.map(({ label, cells }) => h("tr", {}, h("th", { scope: "row" }, label), cells.map(cell)));
  return h("section.card.figures", {}, h("h2", {}, title), h("table", {}, h("thead", {}, head), h("tbody", {}, body)));
}
