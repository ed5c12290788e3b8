import type { Bitmap } from '../art/paint.ts';

/** Sizes the canvas to the bitmap, and fills it. */
export function putBitmap({ data, width, height }: Bitmap, canvas: HTMLCanvasElement | OffscreenCanvas): void {
  Object.assign(canvas, { width, height });
  // The hint keeps these small, still pictures in main memory, instead of a GPU surface each.
  const context = canvas.getContext('2d', { willReadFrequently: true }) as CanvasImageData | null;
  context?.putImageData(new ImageData(data, width, height), 0, 0);
}
