import type { Bitmap } from '../art/paint.ts';

/** Puts the bitmap on a new canvas, or on a `reused` one of the same size. */
export function canvasOf({ data, width, height }: Bitmap, reused?: HTMLCanvasElement): HTMLCanvasElement {
  const canvas = reused ?? Object.assign(document.createElement('canvas'), { width, height });
  // The hint keeps these small, still pictures in main memory, instead of a GPU surface each.
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}
