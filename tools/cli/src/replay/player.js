// Plays the scenes in the page. `#scene=1&time=2.5` in the address opens a given moment.
"use strict";

/**
 * @typedef {{name: string, at: number[], team?: string, yaw?: number}} Player
 * @typedef {Player & {alive?: boolean, path: number[][], detour: number[][]}} Bot
 * @typedef {{team: string, name: string, plan?: string, belief: number[][]}} Outlook
 * @typedef {{event: string, time: number, bot?: string, bots?: Bot[], others?: Player[], teams?: Outlook[],
 *   props?: number[][], grid?: number[], doing?: string, what?: string, deed?: string, with?: string,
 *   reason?: string, result?: string, cause?: string, remedy?: string}} LogEvent
 * @typedef {{title: string, floor: number[][][], events: LogEvent[]}} Scene
 */

const SNAPSHOT_MILLISECONDS = 100;
const GRID_SECONDS = 0.5;
const EVENTS_SHOWN = 50;
const BODY_HALF_WIDTH = 16;
const VIEW_LENGTH = 110;
const BELIEF_RADIUS = 55;
const RESISTANCES = ["light", "breakable", "heavy"];

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const chooser = /** @type {HTMLSelectElement} */ (byId("scene"));
const slider = /** @type {HTMLInputElement} */ (byId("time"));
/** @type {Scene[]} */
const scenes = JSON.parse(byId("scenes").textContent || "[]");
/** @type {LogEvent[]} */
let snapshots = [];
/** @type {Set<string>} The teams whose belief is not drawn. */
const hidden = new Set();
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

/** @param {string} kind @param {Player} player */
function drawPlayer(kind, { name, at, team, yaw }) {
  const [x, y] = at;
  const label = shape("text", { x: x + BODY_HALF_WIDTH * 1.5, y: -y, "font-size": labelSize });
  label.textContent = name;
  const body = box(kind, [x - BODY_HALF_WIDTH, y - BODY_HALF_WIDTH, x + BODY_HALF_WIDTH, y + BODY_HALF_WIDTH]);
  const angle = ((yaw || 0) * Math.PI) / 180;
  const view = line("view", [at, [x + Math.cos(angle) * VIEW_LENGTH, y + Math.sin(angle) * VIEW_LENGTH]]);
  [body, view].forEach((element) => element.setAttribute("data-team", team || ""));
  return [view, body, label];
}

/** @param {Bot} bot */
function drawBot(bot) {
  const { at, path, detour, alive } = bot;
  return alive === false ? [] : [line("path", [at, ...path]), line("detour", [at, ...detour]), ...drawPlayer("bot", bot)];
}

/**
 * The more enemies a team expects at a place, the more solid its disc.
 * @param {Outlook} outlook
 */
function drawBelief({ team, belief }) {
  return (hidden.has(team) ? [] : belief).map(([x, y, percent]) => {
    const opacity = Math.min(0.8, 0.08 + percent / 40).toFixed(2);
    return shape("circle", { class: "belief", "data-team": team, cx: x, cy: -y, r: BELIEF_RADIUS, opacity });
  });
}

/**
 * Each team keeps its element, so that a click on it is not lost while the replay runs.
 * @param {Outlook} outlook
 * @param {number} place
 */
function tellPlan({ team, name, plan }, place) {
  if (!byId("plans").children[place]) {
    const [label, toggle] = [document.createElement("label"), document.createElement("input")];
    Object.assign(toggle, { type: "checkbox", checked: true, title: "Draw where it expects its enemies" });
    toggle.addEventListener("change", () => (toggle.checked ? hidden.delete(team) : hidden.add(team), drawMoment()));
    label.setAttribute("data-team", team);
    label.append(toggle, document.createElement("span"));
    byId("plans").append(label);
  }
  byId("plans").children[place].children[1].textContent = `${name}: ${plan || "no plan"}`;
}

/** @param {LogEvent} logged */
function describe(logged) {
  const { time, bot, event, doing, what, deed, reason, result, cause, remedy } = logged;
  const item = document.createElement("li");
  const words = [(time - snapshots[0].time).toFixed(1), bot, doing || deed || event, what, logged.with];
  item.textContent = [...words, reason, result, cause, remedy].filter(Boolean).join(" · ");
  return item;
}

function drawMoment() {
  const now = snapshots[slider.valueAsNumber];
  if (!now) return;
  const past = scenes[chooser.selectedIndex].events.filter((event) => event.time <= now.time).reverse();
  const props = (past.find((event) => event.props) || now).props || [];
  const teams = (past.find((event) => event.teams) || now).teams || [];
  teams.forEach(tellPlan);
  byId("moment").replaceChildren(
    ...teams.flatMap(drawBelief),
    ...past.flatMap(({ grid, time }) => (grid && time > now.time - GRID_SECONDS ? [drawGrid(grid)] : [])),
    ...props.map(([x0, y0, , x1, y1, , resistance]) => box(RESISTANCES[resistance], [x0, y0, x1, y1])),
    ...(now.bots || []).flatMap(drawBot),
    ...(now.others || []).flatMap((player) => drawPlayer("other", player)),
  );
  const told = past.filter((event) => !event.bots && !event.teams);
  byId("events").replaceChildren(...told.slice(0, EVENTS_SHOWN).map(describe));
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
