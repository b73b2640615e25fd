// Plays each beat's clip at its time, fetching only those about to be heard.

const AHEAD = 2; // seconds
let context = null;
let queued = new Map(); // from a clip and its time to the function that silences it

const nameOf = ({ sound, start }) => `${sound} at ${start}`;

export function silence() {
  for (const stop of queued.values()) stop();
  queued = new Map();
}

/** Call often while playing. `now` gives the time on the lecture's clock. */
export function keepSounding(beats, now) {
  context ??= new AudioContext();
  const near = beats.filter(({ sound, start, end }) => sound && start < now() + AHEAD && now() < end + AHEAD);
  for (const [name, stop] of queued) {
    if (!near.some((beat) => nameOf(beat) === name) && queued.delete(name)) stop();
  }
  for (const beat of near) {
    if (now() < beat.start + beat.speech && !queued.has(nameOf(beat))) queue(beat, now);
  }
}

async function queue(beat, now) {
  let isStopped = false;
  let source = null;
  queued.set(nameOf(beat), () => {
    isStopped = true;
    source?.stop();
  });
  const response = await fetch(`/sound/${beat.sound}`).catch(() => null);
  if (!response?.ok) return;
  const buffer = await context.decodeAudioData(await response.arrayBuffer());
  await context.resume();
  if (isStopped) return;
  source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  const wait = beat.start - now() - (context.outputLatency ?? 0);
  source.start(context.currentTime + Math.max(wait, 0), Math.max(-wait, 0));
}
