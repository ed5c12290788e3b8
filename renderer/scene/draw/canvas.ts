import type { Bitmap } from '../art/paint.ts';

export function canvasOf({ data, width, height }: Bitmap): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // The hint keeps these small, still pictures in main memory, instead of a GPU surface each.
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(new ImageData(data, width, height), 0, 0);
  return canvas;
}
