import { $, clock, element, reveal, setText } from "./dom.js";
import { showFindings, showState } from "./findings.js";
import { lastOf, momentAt, sameMoment } from "./moment.js";
import { forgetPicture, showPicture } from "./picture.js";
import { keepSounding, silence } from "./sound.js";
import { markProblems, markSource, onLineClick, revealLine, showSource, timeOfLine } from "./source.js";
import { timeline } from "./timeline.js";

const showTimeline = timeline(seek);
let lecture = null;
let status = null;
let time = Number(location.hash.match(/^#t=(\d+(?:\.\d+)?)$/)?.[1] ?? 0);
let playingSince = null; // when `time` was right, on the browser's clock
let ticker = null;
let wordsOf = null;
let remembering = null;

const now = () => time + (playingSince === null ? 0 : (performance.now() - playingSince) / 1000);

function show(scrolls = true) {
  const moment = momentAt(lecture, Math.min(now(), lecture.end));
  showPicture(moment);
  showTimeline(lecture, moment);
  showWords(moment);
  markSource(moment, scrolls);
  setText("#time", clock(moment.time));
  $("#estimated").hidden = !status?.unvoiced.includes(moment.chapter.number);
}

function showWords({ time, beat }) {
  const box = $("#words");
  if (beat !== wordsOf) {
    wordsOf = beat;
    box.replaceChildren(...beat.words.flatMap(([text]) => [element("span", "", text), " "]));
  }
  const offset = time - beat.start + 1e-6;
  const said = beat.words.findLastIndex(([, start]) => start <= offset);
  [...box.children].forEach((word, index) => {
    word.classList.toggle("said", index <= said);
    word.classList.toggle("current", index === said && offset < beat.speech);
  });
  if (said >= 0) reveal(box, box.children[said]);
}

function seek(seconds, scrolls = true) {
  if (!lecture) return;
  time = Math.min(Math.max(seconds, 0), lastOf(lecture, lecture.fps));
  if (playingSince !== null) playingSince = performance.now();
  silence();
  show(scrolls);
  clearTimeout(remembering); // so that a reload comes back here; browsers ration these calls
  remembering = setTimeout(() => history.replaceState(null, "", `#t=${time.toFixed(3)}`), 300);
}

function setPlaying(isPlaying) {
  if (!lecture) return;
  const reached = isPlaying && time >= lastOf(lecture, lecture.fps) ? 0 : now();
  playingSince = isPlaying ? performance.now() : null;
  $("#play").ariaLabel = isPlaying ? "Pause" : "Play";
  seek(reached);
  clearInterval(ticker);
  // A timer, since animation frames stop while the editor's window covers this one.
  if (isPlaying) ticker = setInterval(tick, 500 / lecture.fps);
}

function tick() {
  if (now() >= lecture.end) return setPlaying(false);
  keepSounding(lecture.beats, now);
  show();
}

function stepBeat(step) {
  if (!lecture) return;
  const { beat } = momentAt(lecture, now());
  const goesToOwnStart = step < 0 && now() > beat.start + 1;
  seek((lecture.beats[lecture.beats.indexOf(beat) + (goesToOwnStart ? 0 : step)] ?? beat).start);
}

function seekLine(line) {
  const seconds = lecture ? timeOfLine(lecture, line) : undefined;
  if (seconds !== undefined) seek(seconds, false);
}

function goToProblem({ line, message }) {
  if (status.isStale) return; // its lines are not those of the version on show
  const [, minutes, seconds] = message.match(/(?:at|from) (\d+):(\d\d\.\d)$/) ?? [];
  if (minutes) seek(60 * minutes + Number(seconds), false);
  else seekLine(line);
  revealLine(line);
}

const togglePlaying = () => setPlaying(playingSince === null);
const KEYS = {
  " ": togglePlaying,
  ArrowLeft: () => seek(now() - 1),
  ArrowRight: () => seek(now() + 1),
  ",": () => seek(now() - 1 / lecture.fps),
  ".": () => seek(now() + 1 / lecture.fps),
  "[": () => stepBeat(-1),
  "]": () => stepBeat(1),
  Home: () => seek(0),
  End: () => seek(Infinity),
};

addEventListener("keydown", (event) => {
  const isBrowsers = event.metaKey || ((event.ctrlKey || event.altKey) && !"[]".includes(event.key));
  if (!lecture || !KEYS[event.key] || isBrowsers) return; // some keyboards need Alt for brackets
  event.preventDefault();
  KEYS[event.key]();
});
addEventListener("resize", () => lecture && show());
$("#play").addEventListener("click", togglePlaying);
$("#picture").addEventListener("click", togglePlaying);
$("#previous").addEventListener("click", () => stepBeat(-1));
$("#next").addEventListener("click", () => stepBeat(1));
$("#words").addEventListener("click", ({ target }) => {
  const word = wordsOf?.words[[...$("#words").children].indexOf(target)];
  if (word) seek(wordsOf.start + word[1]);
});
onLineClick(seekLine);

const events = new EventSource("/events");
events.addEventListener("open", forgetPicture);
events.addEventListener("error", () => showState("broken", "The studio has stopped"));
events.addEventListener("lecture", ({ data }) => {
  const edited = JSON.parse(data);
  const { chapters } = edited;
  Object.assign(edited, { start: 0, end: chapters.at(-1).end, beats: chapters.flatMap((c) => c.beats) });
  const before = now();
  const seconds = lecture ? sameMoment(lecture, edited, before) : time;
  const stays = lecture && Math.abs(seconds - before) < 1e-6;
  const isRewritten = edited.source !== lecture?.source;
  lecture = edited;
  showPicture(momentAt(lecture, seconds)); // the server draws while the page is rebuilt
  showSource(lecture.source);
  document.title = `${lecture.title} · Studio`;
  setText("h1", lecture.title);
  setText("#duration", clock(lecture.end));
  if (stays) show(isRewritten); // without a gap in the sound
  else seek(seconds, isRewritten);
});
events.addEventListener("status", ({ data }) => {
  status = JSON.parse(data);
  setText("#file", status.script);
  showFindings(status, goToProblem);
  markProblems(status.isStale ? [] : status.problems);
  if (lecture) show();
});
