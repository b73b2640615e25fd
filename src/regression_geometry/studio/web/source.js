// The script's text, with the lines behind the current moment marked.

import { $, element, reveal, setText } from "./dom.js";

const list = $("#source");
const KEY = /((?:^\s*(?:- )?|[{,]\s*)[\w-]+:(?= |$))/;
let lines = [];
let markedBeat = null;

function row(text) {
  const indent = text.search(/\S|$/);
  const pieces = text.slice(indent).split(KEY);
  const item = /^\s*#/.test(text)
    ? element("li", "", element("span", "comment", text.trim()))
    : element("li", "", element("span", "", ...pieces.map((p, n) => (n % 2 ? element("b", "", p) : p))));
  item.style.setProperty("--indent", indent);
  return item;
}

/** Replaces only the stretch that changed, which keeps a long script quick and in place. */
export function showSource(source) {
  const [old, rows] = [lines, [...list.children]];
  lines = source.trimEnd().split("\n");
  const most = Math.min(old.length, lines.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === lines[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) tail++;
  for (const item of rows.slice(head, old.length - tail)) item.remove();
  const added = new DocumentFragment();
  for (const text of lines.slice(head, lines.length - tail)) added.append(row(text));
  list.insertBefore(added, rows[old.length - tail] ?? null);
}

/** The last line of the list item or mapping entry that starts at a place. */
function lastLine({ line, column }, isEntry = false) {
  let last = line;
  for (let number = line + 1; number <= lines.length; number++) {
    const indent = lines[number - 1].search(/\S/);
    if (indent < 0 || lines[number - 1][indent] === "#") continue;
    if (indent < column - 1 + isEntry) break;
    last = number;
  }
  return last;
}

function mark(className, numbers) {
  const wanted = new Set(numbers.map((number) => list.children[number - 1]).filter(Boolean));
  for (const item of list.querySelectorAll(`.${className}`)) item.classList.toggle(className, wanted.has(item));
  for (const item of wanted) item.classList.toggle(className, true);
  return [...wanted];
}

export function markSource({ time, beat, chapter }, scrolls) {
  const acting = chapter.beats.flatMap((each) => each.actions).filter((a) => a.start <= time && time < a.end);
  mark("acting", acting.map((action) => action.line));
  setText("#line", `line ${acting.at(-1)?.line ?? beat.line}`);
  if (beat === markedBeat) return;
  markedBeat = beat;
  const rows = mark("current", Array.from({ length: lastLine(beat) - beat.line + 1 }, (_, n) => beat.line + n));
  if (scrolls && rows.length) reveal(list, rows[0], rows.at(-1));
}

export function markProblems(problems) {
  for (const severity of ["warning", "error"]) {
    mark(severity, problems.filter((p) => p.severity === severity).map((p) => p.line));
  }
}

export function revealLine(line) {
  if (list.children[line - 1]) reveal(list, list.children[line - 1]);
}

export function onLineClick(handle) {
  list.addEventListener("click", ({ target }) => {
    const index = [...list.children].indexOf(target.closest("li"));
    if (index >= 0 && getSelection().isCollapsed) handle(index + 1);
  });
}

/** When a line has its effect: a beat's start, an action's end, or an object's arrival. */
export function timeOfLine(lecture, line) {
  const chapter = lecture.chapters.findLast((each) => each.line <= line);
  if (!chapter) return undefined;
  const beat = chapter.beats.findLast((each) => each.line <= line && line <= lastLine(each));
  const action = beat?.line === line ? undefined : beat?.actions.find((each) => each.line === line);
  const object = chapter.objects.find((each) => each.line <= line && line <= lastLine(each, true));
  const settled = action?.end ?? object?.shown;
  if (settled !== undefined) return settled - 1 / lecture.fps;
  return beat?.start ?? (line === chapter.line ? chapter.start : undefined);
}
