// @ts-check
// A scoring example, turn by turn.

import { make } from "./dom.js";

export function exampleCard() {
  /** @type {import("./types.js").Example} */
  let example;
  /** The step that was asked for. Until then it is the last, however many turns are added. */
  let chosen = Infinity;

  const title = make("h3");
  const text = make("p", { className: "prose" });
  const image = make("img", { loading: "lazy" });
  const slider = make("input", { type: "range", min: "0", ariaLabel: "Turn" });
  const back = make("button", { onclick: () => go(slider.valueAsNumber - 1) }, "‹ Back");
  const next = make("button", { onclick: () => go(slider.valueAsNumber + 1) }, "Next ›");
  const story = make("div", { className: "story", ariaLive: "polite" });
  const scores = make("ul", { className: "scores", ariaLabel: "Scores" });
  const controls = make("div", { className: "stepper" }, back, slider, next);
  const side = make("div", {}, title, text, controls, scores, story);
  const element = make("article", { className: "card example" }, image, side);
  slider.oninput = () => go(slider.valueAsNumber);

  /** @param {number} step */
  function go(step) {
    chosen = step >= example.steps.length - 1 ? Infinity : Math.max(step, 0);
    draw();
  }

  function draw() {
    const last = example.steps.length - 1;
    const index = Math.min(chosen, last);
    const step = example.steps[index];
    Object.assign(slider, { max: last, value: index, ariaValueText: step.title });
    // Not `disabled`, which would drop the keyboard's focus.
    back.ariaDisabled = String(index === 0);
    next.ariaDisabled = String(index === last);
    if (image.getAttribute("src") !== step.picture) image.src = step.picture;
    image.alt = `The table: ${step.title}`;
    story.replaceChildren(
      make("h4", {}, step.title),
      ...step.actions.map((line) => make("p", {}, line)),
      ...step.payments.map((line) => make("p", { className: "payment" }, line)),
    );
    scores.replaceChildren(...example.players.map((player, seat) => score(player, step.scores[seat])));
  }

  /** @param {import("./types.js").Example} latest */
  function show(latest) {
    example = latest;
    title.textContent = example.title;
    text.textContent = example.text;
    draw();
  }
  return { element, show };
}

/**
 * @param {import("./types.js").Player} player
 * @param {number} points
 */
function score(player, points) {
  const dot = make("i");
  dot.style.background = player.colour;
  return make("li", {}, dot, `${player.name} `, make("b", {}, String(points)));
}
