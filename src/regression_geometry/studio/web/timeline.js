// Three strips, each a close-up of the one above: the lecture, a chapter and a beat.

import { $, clock, element, setText } from "./dom.js";
import { lastOf } from "./moment.js";

const LANES = 3;
const LETTER_PIXELS = 7;

class Strip {
  constructor(selector, seek) {
    this.box = $(selector);
    this.head = element("div", "head");
    const scrub = (event) => {
      if (!this.span || !this.box.hasPointerCapture(event.pointerId)) return;
      const { left, width } = this.box.getBoundingClientRect();
      const { start, end } = this.span;
      const time = start + Math.max((event.clientX - left) / width, 0) * (end - start);
      seek(Math.min(time, lastOf(this.span, this.fps)));
    };
    this.box.addEventListener("pointermove", scrub);
    this.box.addEventListener("pointerdown", (event) => {
      this.box.setPointerCapture(event.pointerId);
      scrub(event);
    });
  }

  /** `blocks` is called only when the strip has come to stand for another span. */
  show(span, fps, time, blocks) {
    if (span !== this.span) {
      Object.assign(this, { span, fps, parts: [] });
      this.box.replaceChildren(...blocks(this), this.head);
      this.box.ariaValueMin = span.start;
      this.box.ariaValueMax = span.end;
    }
    this.box.ariaValueNow = time.toFixed(3);
    this.box.ariaValueText = clock(time);
    this.head.style.left = `${100 * this.share(time)}%`;
    const middle = time + 0.5 / fps;
    for (const [{ start, end }, block] of this.parts) {
      block.classList.toggle("current", start <= middle && middle < end);
    }
  }

  share(time) {
    return Math.max((time - this.span.start) / (this.span.end - this.span.start), 0);
  }

  block(part, className, text, title = "") {
    const block = element("div", className, element("span", "", text));
    const [from, to] = [this.share(part.start), Math.min(this.share(part.end), 1)];
    Object.assign(block.style, { left: `${100 * from}%`, width: `${100 * (to - from)}%` });
    block.title = title;
    this.parts.push([part, block]);
    return block;
  }
}

function actionBlocks(strip, actions) {
  const free = Array(LANES).fill(0);
  const width = strip.box.clientWidth;
  return actions.map((action) => {
    const text = `${action.verb} ${action.target}`;
    const block = strip.block(action, `action ${action.verb}`, text, `${text}, line ${action.line}`);
    const [start, room] = [strip.share(action.start), (LETTER_PIXELS * text.length + 16) / width];
    const from = Math.min(start, Math.max(1 - room, 0));
    const open = free.findIndex((end) => end <= from);
    const lane = open < 0 ? free.indexOf(Math.min(...free)) : open;
    free[lane] = Math.max(strip.share(action.end), from + room);
    block.style.setProperty("--lane", lane);
    block.firstChild.style.marginLeft = `${(from - start) * width}px`;
    return block;
  });
}

export function timeline(seek) {
  const [chapters, beats, actions] = ["#chapters", "#beats", "#actions"].map((id) => new Strip(id, seek));
  addEventListener("resize", () => (actions.span &&= { ...actions.span }));
  return (lecture, { time, chapter, beat }) => {
    chapters.show(lecture, lecture.fps, time, (strip) =>
      lecture.chapters.map((each) => strip.block(each, "part", `${each.number} ${each.title}`, each.title)),
    );
    beats.show(chapter, lecture.fps, time, (strip) => [
      ...chapter.beats.map((each, index) => strip.block(each, "part", `${index + 1}`, each.say)),
      ...chapter.beats.flatMap((each) => each.actions.map((a) => strip.block(a, `tick ${a.verb}`, ""))),
    ]);
    actions.show(beat, lecture.fps, time, (strip) => [
      strip.block({ start: beat.start, end: beat.start + beat.speech }, "speech", "", "Speech"),
      ...actionBlocks(strip, beat.actions),
    ]);
    setText("#chapter-name", `Chapter ${chapter.number}`);
    setText("#beat-name", `Beat ${chapter.beats.indexOf(beat) + 1}`);
  };
}
