// Where a time falls in a lecture, and where it falls after an edit.

export const frameAt = (seconds, fps) => Math.floor(seconds * fps + 0.5 + 1e-3);

export function momentAt(lecture, time) {
  const frame = (seconds) => frameAt(seconds, lecture.fps);
  const holding = (spans) => spans.findLast(({ start }) => frame(start) <= frame(time)) ?? spans[0];
  const chapter = holding(lecture.chapters);
  const local = Math.min(frame(time), frame(chapter.end) - 1) - frame(chapter.start);
  return { time, chapter, beat: holding(chapter.beats), frame: local };
}

/** The last time that still belongs to a chapter or a beat. */
export const lastOf = (span, fps) => Math.max(span.start, (frameAt(span.end, fps) - 1) / fps);

/** The time in `edited` that lies as far into the same beat. */
export function sameMoment(lecture, edited, time) {
  const { chapter, beat } = momentAt(lecture, time);
  const newChapter = counterpart(lecture.chapters, edited.chapters, chapter, "title");
  const newBeat = counterpart(chapter.beats, newChapter.beats, beat, "say");
  return Math.min(newBeat.start + time - beat.start, lastOf(newBeat, edited.fps));
}

/** The nearest item with the same text; or else the one after the last unchanged item before it. */
function counterpart(before, after, item, text) {
  const index = before.indexOf(item);
  const distance = (other) => Math.abs(after.indexOf(other) - index);
  const twin = (old) =>
    after.filter((other) => other[text] === old[text]).sort((a, b) => distance(a) - distance(b))[0];
  const anchor = before.slice(0, index + 1).findLast(twin);
  const shift = anchor ? after.indexOf(twin(anchor)) - before.indexOf(anchor) : 0;
  return after[Math.min(index + shift, after.length - 1)];
}
