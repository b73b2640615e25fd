// Plays each beat's clip at its time, fetching only those about to be heard.

const AHEAD = 2; // seconds
let context = null;
let queued = new Map(); // from a beat to the function that silences it

export function silence() {
  for (const stop of queued.values()) stop();
  queued = new Map();
}

/** Call often while playing. `now` gives the time on the lecture's clock. */
export function keepSounding(beats, now) {
  context ??= new AudioContext();
  for (const beat of beats) {
    const isNear = beat.start < now() + AHEAD && now() < beat.start + beat.speech;
    if (beat.sound && isNear && !queued.has(beat)) queue(beat, now);
  }
}

async function queue(beat, now) {
  let isStopped = false;
  let source = null;
  queued.set(beat, () => {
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
