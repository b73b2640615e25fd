const $ = (selector) => document.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const startOf = (element) => Number(element.dataset.start);

const video = $("video");
const chapters = all("nav a");
const beats = all(".beat");
const words = all(".beat p span");
const search = $("#search");
const SLACK = 0.02; // a seek may land just short of the time asked for

// Playback

let following = true;

function mark(elements, time) {
  const current = elements.findLast((element) => startOf(element) <= time + SLACK);
  const before = elements.find((element) => element.hasAttribute("aria-current"));
  if (current !== before) {
    before?.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "true");
  }
  return { current, changed: current !== before };
}

function showTime() {
  const time = video.currentTime;
  const chapter = mark(chapters, time).current;
  const share = (time - startOf(chapter)) / (chapter.dataset.end - startOf(chapter));
  chapter.style.setProperty("--played", `${100 * share}%`);
  mark(time ? words : [], time);
  if (mark(beats, time).changed && time) reveal();
}

function reveal() {
  if (following && !search.value) {
    $(".beat[aria-current]")?.scrollIntoView({ block: "start" });
  }
}

function setFollowing(value) {
  following = value;
  $("#follow").hidden = value;
  reveal();
}

function seek(time) {
  video.currentTime = time;
  showTime();
  setFollowing(true);
}

function whilePlaying() {
  showTime();
  if (!video.paused) requestAnimationFrame(whilePlaying);
}

video.addEventListener("play", whilePlaying);
video.addEventListener("timeupdate", showTime);
video.addEventListener("error", () => {
  $("#notice").textContent = "The video could not be loaded. Keep it in the same folder as this page.";
});
$("#follow").addEventListener("click", () => {
  search.value = "";
  filter();
  setFollowing(true);
});
for (const event of ["wheel", "touchmove", "keyup"]) {
  $("#transcript").addEventListener(event, ({ key }) => {
    if (!video.paused && key !== "Enter") setFollowing(false);
  }, { passive: true });
}

// A host that ignores Range requests leaves the video unseekable, so it is fetched whole.
let wanted = null;

async function makeSeekable() {
  const { seekable } = video;
  if (seekable.length && seekable.end(0) > 0) return;
  $("#notice").textContent = "Loading the video…";
  const whole = await (await fetch(video.src)).blob();
  const [time, playing] = [wanted ?? video.currentTime, !video.paused];
  video.src = URL.createObjectURL(whole);
  if (time) video.currentTime = time;
  $("#notice").textContent = "";
  if (playing) video.play();
}

if (video.readyState) makeSeekable();
else video.addEventListener("loadedmetadata", makeSeekable, { once: true });

// Links to a moment: #t=65.2 or #t=1:05.2

function followLink() {
  const clock = location.hash.match(/^#t=(\d+(?::\d+){0,2}(?:\.\d+)?)$/)?.[1];
  if (clock) seek((wanted = clock.split(":").reduce((sum, part) => sum * 60 + Number(part), 0)));
}

function goTo(time) {
  history.replaceState(null, "", `#t=${time}`);
  followLink();
}

addEventListener("hashchange", followLink);
$("main").addEventListener("click", (event) => {
  const target = event.target.closest("nav a, .beat .time, .beat p span");
  if (!target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (target.matches("span") && !getSelection().isCollapsed) return;
  event.preventDefault();
  goTo(startOf(target.closest("[data-start]")));
});
$("#share").addEventListener("click", async () => {
  history.replaceState(null, "", `#t=${video.currentTime.toFixed(1)}`);
  try {
    await navigator.clipboard.writeText(location.href);
    $("#notice").textContent = "Link copied.";
  } catch {
    $("#notice").textContent = "The link is in the address bar.";
  }
});

// Captions. They are in the page, since browsers refuse <track> files on disk.

const track = video.addTextTrack("captions", "Captions", document.documentElement.lang);
for (const cue of JSON.parse($("#cues").textContent)) track.addCue(new VTTCue(...cue));
video.textTracks.addEventListener("change", () => {
  $("#captions").setAttribute("aria-pressed", track.mode === "showing");
});
$("#captions").addEventListener("click", () => {
  track.mode = track.mode === "showing" ? "hidden" : "showing";
});

// Search

const isDescribing = () => $("#describe").getAttribute("aria-pressed") === "true";
const folded = (text) =>
  text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[‘’]/g, "'").replace(/−/g, "-");

/** The ranges of `element`'s text that hold `query`, whatever their case and accents. */
function matches(element, query) {
  if (!query || !folded(element.textContent).includes(query)) return [];
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const sources = [];
  let text = "";
  while (walker.nextNode()) {
    const node = walker.currentNode;
    for (const { 0: character, index } of node.data.matchAll(/./gsu)) {
      text += folded(character);
      while (sources.length < text.length) sources.push([node, index, index + character.length]);
    }
  }
  const ranges = [];
  for (let at = text.indexOf(query); at >= 0; at = text.indexOf(query, at + query.length)) {
    const [first, last] = [sources[at], sources[at + query.length - 1]];
    const range = new Range();
    range.setStart(first[0], first[1]);
    range.setEnd(last[0], last[2]);
    ranges.push(range);
  }
  return ranges;
}

function filter() {
  const query = folded(search.value).trim().replace(/\s+/g, " ");
  const found = beats.flatMap((beat) => {
    const said = matches(beat.querySelector("p"), query);
    const shown = all(".new span", beat).flatMap((item) => matches(item, query));
    beat.hidden = Boolean(query) && !said.length && !shown.length;
    beat.querySelector("details").open = isDescribing() || (shown.length > 0 && !said.length);
    return [...said, ...shown];
  });
  for (const chapter of all(".chapter")) chapter.hidden = !chapter.querySelector(".beat:not([hidden])");
  CSS.highlights?.set("found", new Highlight(...found));
  const count = beats.filter((beat) => !beat.hidden).length;
  $("#found").textContent = query && `${count || "No"} passage${count === 1 ? "" : "s"}`;
  if (query) $("#transcript").scrollTop = 0;
}

search.addEventListener("input", filter);
$("form").addEventListener("submit", (event) => {
  event.preventDefault();
  const found = beats.filter((beat) => !beat.hidden);
  const next = found.find((beat) => startOf(beat) > video.currentTime + SLACK) ?? found[0];
  if (!next || !search.value) return;
  goTo(startOf(next));
  next.scrollIntoView({ block: "nearest" });
});
$("#describe").addEventListener("click", () => {
  $("#describe").setAttribute("aria-pressed", !isDescribing());
  filter();
  reveal();
});

showTime();
followLink();
