import { ImageSource, Texture } from 'pixi.js';
import { areaOf, paint } from '../art/paint.ts';
import { boundsOf, type Rect } from '../geometry.ts';
import { putBitmap } from './canvas.ts';
import { DEPTHS, type Piece } from './piece.ts';

interface Baked {
  image: ImageBitmap;
  texture: Texture;
  /** From the piece's origin. */
  bounds: Rect;
  keptUntilMs: number;
}

/** Longer than any animation takes to come round to the same frame. */
const KEPT_UNUSED_MS = 1_500;

/** Paints each piece once, and keeps it for as long as it is shown. */
export class Textures {
  readonly #baked = new Map<string, Baked>();
  // One canvas makes every bitmap. Unlike a canvas each, a bitmap can be freed at once.
  readonly #easel = new OffscreenCanvas(1, 1);

  get(piece: Piece, nowMs: number): Baked {
    const baked = this.#baked.get(piece.key) ?? this.#bake(piece);
    // The ground is large and never comes round again. Dragging the window's edge would pile it up.
    baked.keptUntilMs = nowMs + (piece.depth > DEPTHS.room ? KEPT_UNUSED_MS : 0);
    return baked;
  }

  dropUnused(nowMs: number): void {
    for (const [key, { image, texture, keptUntilMs }] of this.#baked) {
      if (nowMs <= keptUntilMs) continue;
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
    const baked = { image, texture, bounds, keptUntilMs: 0 };
    this.#baked.set(piece.key, baked);
    return baked;
  }
}
