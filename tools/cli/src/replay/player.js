// Plays the scenes in the page. `#scene=1&time=2.5` in the address opens a given moment.
"use strict";

/**
 * @typedef {{name: string, at: number[], path: number[][], detour: number[][]}} Bot
 * @typedef {{event: string, time: number, bot?: string, bots?: Bot[], props?: number[][], grid?: number[],
 *   reason?: string, result?: string, cause?: string, remedy?: string}} LogEvent
 * @typedef {{title: string, floor: number[][][], events: LogEvent[]}} Scene
 */

const SNAPSHOT_MILLISECONDS = 100;
const GRID_SECONDS = 0.5;
const EVENTS_SHOWN = 50;
const BODY_HALF_WIDTH = 16;
const RESISTANCES = ["light", "breakable", "heavy"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chooser = /** @type {HTMLSelectElement} */ (byId("scene"));
const slider = /** @type {HTMLInputElement} */ (byId("time"));
/** @type {Scene[]} */
const scenes = JSON.parse(byId("scenes").textContent || "[]");
/** @type {LogEvent[]} */
let snapshots = [];
let labelSize = 0;
let timer = 0;

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, String(value)));
  return element;
}

/**
 * The map's y runs up the page.
 * @param {string} kind
 * @param {number[][]} points
 */
const line = (kind, points) => shape("polyline", { class: kind, points: points.map(([x, y]) => `${x},${-y}`).join(" ") });

/** @param {string} kind @param {number[]} corners */
const box = (kind, [x0, y0, x1, y1]) => shape("rect", { class: kind, x: x0, y: -y1, width: x1 - x0, height: y1 - y0 });

/** @param {number[]} grid */
function drawGrid([x, y, cell, columns, rows]) {
  const down = Array.from({ length: columns + 1 }, (_, n) => `M${x + n * cell} ${-y}v${-rows * cell}`);
  const across = Array.from({ length: rows + 1 }, (_, n) => `M${x} ${-y - n * cell}h${columns * cell}`);
  return shape("path", { class: "grid", d: down.concat(across).join("") });
}

/** @param {Bot} bot */
function drawBot({ name, at, path, detour }) {
  const [x, y] = at;
  const label = shape("text", { x: x + BODY_HALF_WIDTH * 1.5, y: -y, "font-size": labelSize });
  label.textContent = name;
  const body = box("bot", [x - BODY_HALF_WIDTH, y - BODY_HALF_WIDTH, x + BODY_HALF_WIDTH, y + BODY_HALF_WIDTH]);
  return [line("path", [at, ...path]), line("detour", [at, ...detour]), body, label];
}

/** @param {LogEvent} event */
function describe({ time, bot, event, reason, result, cause, remedy }) {
  const item = document.createElement("li");
  const words = [(time - snapshots[0].time).toFixed(1), bot, event, reason, result, cause, remedy];
  item.textContent = words.filter(Boolean).join(" · ");
  return item;
}

function drawMoment() {
  const now = snapshots[slider.valueAsNumber];
  if (!now) return;
  const past = scenes[chooser.selectedIndex].events.filter((event) => event.time <= now.time).reverse();
  const props = (past.find((event) => event.props) || now).props || [];
  byId("moment").replaceChildren(
    ...past.flatMap(({ grid, time }) => (grid && time > now.time - GRID_SECONDS ? [drawGrid(grid)] : [])),
    ...props.map(([x0, y0, , x1, y1, , resistance]) => box(RESISTANCES[resistance], [x0, y0, x1, y1])),
    ...(now.bots || []).flatMap(drawBot),
  );
  byId("events").replaceChildren(...past.filter((event) => !event.bots).slice(0, EVENTS_SHOWN).map(describe));
  byId("clock").textContent = `${(now.time - snapshots[0].time).toFixed(1)} s`;
}

function openScene() {
  const { floor, events } = scenes[chooser.selectedIndex];
  const [xs, ys] = [0, 1].map((axis) => floor.flat().map((corner) => corner[axis]).sort((a, b) => a - b));
  const [width, height] = [xs, ys].map((sorted) => sorted[sorted.length - 1] - sorted[0]);
  byId("map").setAttribute("viewBox", `${xs[0]} ${-ys[0] - height} ${width} ${height}`);
  byId("floor").replaceChildren();
  floor.forEach((polygon) => byId("floor").append(line("floor", polygon)));
  labelSize = Math.max(width / 90, height / 45);
  snapshots = events.filter((event) => event.bots);
  slider.max = String(snapshots.length - 1);
  drawMoment();
}

function step() {
  slider.valueAsNumber = (slider.valueAsNumber + 1) % snapshots.length;
  drawMoment();
}

function playOrPause() {
  window.clearInterval(timer);
  timer = timer ? 0 : window.setInterval(step, SNAPSHOT_MILLISECONDS);
  byId("play").textContent = timer ? "Pause" : "Play";
}

chooser.addEventListener("change", openScene);
slider.addEventListener("input", drawMoment);
byId("play").addEventListener("click", playOrPause);
scenes.forEach((scene) => chooser.add(new Option(scene.title)));

const asked = new URLSearchParams(location.hash.slice(1));
chooser.selectedIndex = scenes[Number(asked.get("scene"))] ? Number(asked.get("scene")) : 0;
openScene();
const earlier = snapshots.filter(({ time }) => time - snapshots[0].time < Number(asked.get("time")));
slider.valueAsNumber = earlier.length;
slider.dispatchEvent(new Event("input"));
