// The table: tiles laid by hand, or a whole game.

import { board, bringIntoSight, laidTile, lyingAt } from "./board.js";
import { add } from "./changes.js";
import { awaited, button, closeDialog, heading, iconButton, labelled, menu, openDialog, some } from "./controls.js";
import { h, inputOf } from "./dom.js";
import { stepTold } from "./examples.js";
import { TILE_SIZE, picture } from "./picture.js";
import { answer, game, isComputersTurn, keepUp, lay, luck, play, sitting, takeBack } from "./sitting.js";
import { canEdit, say, state } from "./state.js";

/** @import {Child, Sketch} from "./dom.js" */
/** @import {Choice, Laid, Question, Seat, Shown, Subject, Table} from "./types.js" */

/** More choices than this are shown only on the board. */
const MOST_LISTED = 10;
let seats = [false, true];

/** @param {Shown} view */
export function tableScreen(view) {
  keepUp();
  const { table } = game;
  if (!sitting()) return setUp(view);
  const clear = button("Clear the table", () => play(null), { class: "quiet" });
  if (!table) return h("div.screen", { key: "waiting" }, awaited({ refused: game.refusal }), clear);
  const turn = table.is_over ? ending(table) : table.question ? deciding(table, table.question) : laying(view, table);
  const hasTurns = table.log.length > Number(table.is_over);
  const hasScored = table.log.some((step) => step.payments.length);
  return h(
    "div.screen.playing",
    { key: "playing", "aria-busy": game.isPlaying && !isComputersTurn(table) },
    h("h1.unseen", { tabindex: -1 }, "Table"),
    h("ul.seats", {}, table.players.map((seat, nth) => seatTold(table, seat, nth))),
    board(table, turn.offers),
    h(
      "div.panel",
      {},
      h("section.card.turn", {}, game.refusal && awaited({ refused: game.refusal }), turn.panel),
      h(
        "div.row",
        {},
        button("Take back", () => takeBack(table), { icon: "undo", disabled: !table.sitting.moves.length && !table.sitting.is_ended }),
        !table.is_over && button("Final scoring", () => play({ ...table.sitting, is_ended: true }), { disabled: !hasTurns || !!table.question }),
        canEdit() && button("Keep as an example…", () => keep(table), { disabled: !hasTurns, class: hasScored && table.sitting.seed === null && "main" }),
        clear,
      ),
      h("ol.log", { "aria-label": "What has happened" }, table.log.map((step, nth) => h("li", { key: nth }, stepTold(step))).reverse()),
    ),
  );
}

/** @param {Shown} view */
function setUp({ set }) {
  const begin = (/** @type {boolean[]} */ computers, /** @type {number | null} */ seed) => play({ computers, seed, start: null, moves: [], is_ended: false });
  const seat = (/** @type {boolean} */ isComputer, /** @type {number} */ nth) =>
    labelled(`Player ${nth + 1}`, menu(`Player ${nth + 1}`, ["A person", "The computer"], Number(isComputer), (kind) => (seats = seats.with(nth, kind === 1))));
  const counts = Array.from({ length: state.catalogue.most_players - 1 }, (_, nth) => String(nth + 2));
  const seatSo = (/** @type {number} */ nth) => (seats = Array.from({ length: nth + 2 }, (_, own) => seats[own] ?? true));
  const fan = (/** @type {typeof set.tiles} */ tiles) => h("div.fan.felt", { "aria-hidden": true }, tiles.slice(0, 3).map((tile) => picture(tile.picture, TILE_SIZE)));
  return h(
    "div.screen",
    { key: "set-up" },
    heading("Table", "See your rules at work, with every score added up for you."),
    h(
      "div.pair",
      {},
      h(
        "section.card",
        {},
        fan([...set.tiles, ...set.other_tiles]),
        h("h2", {}, "Lay tiles by hand"),
        h("p", {}, "Choose each tile yourself, to try a rule in a few moves. Then keep the moves as an example for the cards."),
        h("div.row", {}, button("Lay tiles by hand", () => begin([false, false], null), { class: "main" })),
      ),
      h(
        "section.card",
        {},
        fan([...set.other_tiles.slice(3), ...set.tiles]),
        h("h2", {}, "Play a whole game"),
        h("p", {}, "With shuffled tiles, against friends at this screen or the computer."),
        h("div.fields", {}, labelled("Players", menu("Players", counts, seats.length - 2, seatSo)), seats.map(seat)),
        h("div.row", {}, button("Play a game", () => begin(seats, luck()))),
      ),
    ),
  );
}

/** @type {(table: Table, seat: Seat, nth: number) => Sketch} */
function seatTold(table, { name, colour, score, supply }, nth) {
  const isActive = !table.is_over && nth === (table.question?.player ?? table.player);
  const held = supply.map((own) => h("span.held", { title: own.name }, picture(own.picture, 72), own.count));
  const called = table.sitting.computers[nth] ? `${name} (computer)` : name;
  return h("li.seat", { "aria-current": isActive, style: { "--colour": colour } }, h("b", {}, called), h("span.supply", {}, held), h("output", { "aria-label": `${name}'s points` }, score));
}

/** @type {(view: Shown, table: Table) => {panel: Child[], offers: Child[]}} */
function laying({ set }, table) {
  const { name } = table.players[table.player];
  if (isComputersTurn(table)) return { panel: [h("h2", {}, `${name} is thinking…`)], offers: [] };
  const isByHand = table.sitting.seed === null;
  const dealt = [...new Map(table.ways.map((way) => [way.tile, way.picture]))];
  const inHand = isByHand || dealt.some(([tile]) => tile === game.inHand) ? game.inHand : dealt[0]?.[0];
  const ways = table.ways.filter((way) => way.tile === inHand);
  const choose = (/** @type {string} */ tile) => {
    Object.assign(game, { inHand: tile, tried: null });
    if (isByHand) void play(table.sitting);
  };
  const tile = (/** @type {[string, Subject]} */ [own, subject]) =>
    h("button.choice", { type: "button", key: own, title: own, "aria-label": `Take ${own}`, "aria-pressed": own === inHand, onclick: () => choose(own) }, picture(subject, TILE_SIZE));
  /** @type {[string, Subject][]} */
  const offered = isByHand ? [...set.tiles, ...set.other_tiles].map((own) => [own.name, own.picture]) : dealt;
  const { tried } = game;
  const turnings = ways.filter((way) => String(way.at) === String(tried?.at));
  const turn = () => (game.tried = turnings[(turnings.findIndex((way) => way.rot === tried?.rot) + 1) % turnings.length]);
  const advice = tried
    ? `It fits there in ${turnings.length > 1 ? `${turnings.length} ways` : "only this way"}.`
    : ways.length
      ? "Choose a square for it."
      : inHand && !game.isPlaying
        ? "That tile fits nowhere. Choose another."
        : "Choose a tile.";
  const startWith = () => (play({ ...table.sitting, start: inHand }), (game.inHand = null));
  const panel = [
    h("h2", {}, `${name} lays a tile`),
    h("p", { role: "status" }, advice, table.tiles_left !== null && ` ${some(table.tiles_left, "tile")} left.`),
    tried && h("div.row", {}, button("Lay it here", () => lay(table, tried), { icon: "tick", class: "main" }), turnings.length > 1 && button("Turn it", turn, { icon: "turn" })),
    h("div.palette", { class: !isByHand && "dealt" }, offered.map(tile)),
    isByHand && !!inHand && !tried && !table.sitting.moves.length && button("Make it the first tile", startWith, { class: "quiet" }),
  ];
  return { panel, offers: squares(table, ways, turnings.length > 1 ? turn : undefined) };
}

/** @type {(table: Table, ways: Laid[], turn?: () => unknown) => Child[]} */
function squares(table, ways, turn) {
  const { tried } = game;
  const isThere = (/** @type {Laid} */ way) => String(way.at) === String(tried?.at);
  const firsts = [...new Map(ways.toReversed().map((way) => [String(way.at), way])).values()].reverse();
  const square = (/** @type {Laid} */ way) =>
    h("button.square", { type: "button", key: String(way.at), style: lyingAt(way.at), "aria-label": `Square ${way.at.join(", ")}`, onclick: () => (game.tried = way) });
  const open = firsts.filter((way) => !isThere(way)).map(square);
  if (!tried) return open;
  const mounted = (/** @type {HTMLElement} */ element) => (bringIntoSight(element), element.focus({ preventScroll: true }));
  return [
    ...open,
    laidTile(tried, { class: "laid tried", key: "tried", onclick: turn }),
    h(
      "div.confirming",
      { key: String(tried.at), style: lyingAt(tried.at) },
      turn && iconButton("turn", "Turn it", turn),
      iconButton("tick", "Lay it here", () => lay(table, tried), { class: "main", mounted }),
    ),
  ];
}

/** @type {(table: Table, question: Question) => {panel: Child[], offers: Child[]}} */
function deciding(table, { player, rule, may_decline, rolls, choices }) {
  const deeds = [...new Set(choices.filter((choice) => choice.point).map((choice) => choice.deed))];
  const placed = choices.filter((choice) => choice.point && choice.deed === deeds[game.deed]);
  const called = (/** @type {Choice} */ choice) => {
    const alike = placed.filter((own) => own.place === choice.place);
    return `${choice.place}${alike.length > 1 ? ` ${alike.indexOf(choice) + 1}` : ""}`;
  };
  const light = (/** @type {Choice | null} */ choice) => (pointed = choice?.name ?? "");
  const choosing = (/** @type {Choice} */ choice) => ({
    key: choice.name,
    onclick: () => answer(table, choice.name),
    onpointerenter: () => light(choice),
    onpointerleave: () => light(null),
    onfocus: () => light(choice),
  });
  const spot = (/** @type {Choice} */ choice) => {
    const props = { type: "button", class: choice.name === pointed && "lit", style: lyingAt(choice.point ?? [0, 0]), "aria-label": `${choice.deed}: ${called(choice)}` };
    return h("button.spot", { ...props, ...choosing(choice) }, choice.picture && picture(choice.picture, 72));
  };
  const mounted = (/** @type {HTMLElement} */ element) => element.focus({ preventScroll: true });
  const panel = [
    h("h2", { tabindex: -1, key: JSON.stringify(table.sitting.moves.at(-1)), mounted }, `${table.players[player].name}: ${rule ?? "place a meeple?"}`),
    rolls.length > 0 && h("p", {}, `Rolled: ${rolls.join(", ")}`),
    deeds.length === 1 && h("p", {}, `${deeds[0]}: choose a spot.`),
    deeds.length > 1 && h("div.row", {}, deeds.map((deed, nth) => button(deed, () => (game.deed = nth), { class: "chip", "aria-pressed": nth === game.deed }))),
    h(
      "div.row",
      { key: "choices" },
      placed.length <= MOST_LISTED && placed.map((choice) => h("button.button.place", { type: "button", ...choosing(choice) }, called(choice))),
      choices.filter((choice) => !choice.point).map((choice) => h("button.button", { type: "button", ...choosing(choice) }, choice.deed)),
      may_decline && button(rule ? "No, thanks" : "No meeple", () => answer(table, null), { class: "quiet" }),
    ),
  ];
  return { panel, offers: placed.map(spot) };
}

/** The choice that is being pointed at, on the board or in the list. */
let pointed = "";

/** @type {(table: Table) => {panel: Child[], offers: Child[]}} */
function ending({ players }) {
  const most = Math.max(...players.map(({ score }) => score));
  const winners = players.filter(({ score }) => score === most).map(({ name }) => name);
  const words = `${winners.join(" and ")} ${winners.length > 1 ? "draw" : "wins"}, with ${some(most, "point")}.`;
  return { panel: [h("h2", {}, "The game is over"), h("p", { role: "status" }, words)], offers: [] };
}

/** @param {Table} table */
function keep({ sitting, log }) {
  const scoring = log.findLastIndex((step) => step.payments.length);
  const last = sitting.seed === null || scoring < 0 ? log.length - 1 : scoring;
  const wanted = { title: "", from: sitting.seed === null ? 0 : last, to: last };
  const titles = log.map((step) => step.title);
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    closeDialog();
    const [from, to] = [Math.min(wanted.from, wanted.to), Math.max(wanted.from, wanted.to) + 1];
    const { edit, refused } = await state.home.ask({ ask: "excerpt", sitting, from, to, title: wanted.title });
    if (edit) await add(edit);
    else say(refused ?? "", true);
  };
  const oninput = (/** @type {Event} */ event) => (wanted.title = inputOf(event).value);
  openDialog("Keep as an example", () => [
    h(
      "form.stack",
      { onsubmit },
      labelled("Title", h("input", { type: "text", placeholder: "What it shows", value: wanted.title, oninput })),
      h(
        "div.fields",
        {},
        labelled("From", menu("From", titles, wanted.from, (nth) => (wanted.from = nth))),
        labelled("To", menu("To", titles, wanted.to, (nth) => (wanted.to = nth))),
      ),
      h("div.row", {}, h("button.button.main", {}, "Keep it")),
    ),
  ]);
}
