// Keeps the canvas on the newest frame asked for, with one request in flight.

import { $ } from "./dom.js";

const canvas = $("#picture");
let wanted = null;
let shown = null; // a chapter's key, and the frames that look like the canvas
let isFetching = false;

const isCurrent = () =>
  shown?.key === wanted.chapter.key && shown.first <= wanted.frame && wanted.frame < shown.end;

export function forgetPicture() {
  shown = null;
}

export async function showPicture(moment) {
  wanted = moment;
  if (isFetching) return;
  isFetching = true;
  try {
    for (let asked = null; !isCurrent() && asked !== wanted; ) {
      canvas.ariaBusy = "true";
      await draw((asked = wanted));
    }
  } catch {
    // The server has stopped, which the status line says.
  } finally {
    isFetching = false;
    canvas.ariaBusy = "false";
  }
}

async function draw({ chapter: { number, key }, frame }) {
  const response = await fetch(`/frame/${number}/${frame}`);
  if (response.status !== 200) {
    shown = { key, first: frame, end: frame + 1 }; // a broken chapter, so the last picture stays
    return;
  }
  const bitmap = await createImageBitmap(await response.blob());
  if (canvas.width !== bitmap.width) [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
  canvas.getContext("2d", { alpha: false }).drawImage(bitmap, 0, 0);
  bitmap.close();
  const [drawnKey, first, end] = response.headers.get("Frames").split(" ");
  shown = { key: drawnKey, first: Number(first), end: Number(end) };
  canvas.dispatchEvent(new Event("drawn"));
}
