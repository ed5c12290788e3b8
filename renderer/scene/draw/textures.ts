import { ImageSource, Texture } from 'pixi.js';
import { areaOf, paint } from '../art/paint.ts';
import { boundsOf, type Rect } from '../geometry.ts';
import { putBitmap } from './canvas.ts';
import type { Piece } from './piece.ts';

interface Baked {
  image: ImageBitmap;
  texture: Texture;
  /** From the piece's origin. */
  bounds: Rect;
  usedAtMs: number;
}

/** Longer than any animation takes to come round to the same frame. */
const KEPT_UNUSED_MS = 2_500;

/** Paints each piece once, and keeps it for as long as it is shown. */
export class Textures {
  readonly #baked = new Map<string, Baked>();
  // One canvas makes every bitmap. Unlike a canvas each, a bitmap can be freed at once.
  readonly #easel = new OffscreenCanvas(1, 1);

  get(piece: Piece, nowMs: number): Baked {
    const baked = this.#baked.get(piece.key) ?? this.#bake(piece);
    baked.usedAtMs = nowMs;
    return baked;
  }

  dropUnused(nowMs: number): void {
    for (const [key, { image, texture, usedAtMs }] of this.#baked) {
      if (nowMs - usedAtMs < KEPT_UNUSED_MS) continue;
      texture.destroy(true);
      image.close();
      this.#baked.delete(key);
    }
  }

  #bake(piece: Piece): Baked {
    const draws = piece.draws();
    const bounds = boundsOf(draws.map(areaOf));
    putBitmap(paint(draws, bounds), this.#easel);
    const image = this.#easel.transferToImageBitmap();
    const texture = new Texture({ source: new ImageSource({ resource: image, scaleMode: 'nearest' }) });
    const baked = { image, texture, bounds, usedAtMs: 0 };
    this.#baked.set(piece.key, baked);
    return baked;
  }
}
