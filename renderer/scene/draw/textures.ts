import { CanvasSource, Texture } from 'pixi.js';
import { areaOf, paint } from '../art/paint.ts';
import { boundsOf, type Rect } from '../geometry.ts';
import { canvasOf } from './canvas.ts';
import type { Piece } from './piece.ts';

export interface Baked {
  key: string;
  texture: Texture<CanvasSource>;
  /** From the piece's origin. */
  bounds: Rect;
  usedAtMs: number;
}

/** Longer than any animation takes to come round to the same frame. */
const KEPT_UNUSED_MS = 4_000;

/** Paints each piece once, and keeps it for as long as it is shown. */
export class Textures {
  readonly #slots = new Map<string, Baked>();

  get(piece: Piece, nowMs: number): Baked {
    const { key, slot = key } = piece;
    const known = this.#slots.get(slot);
    if (known?.key === key) {
      known.usedAtMs = nowMs;
      return known;
    }
    const draws = piece.draws();
    const bounds = known?.bounds ?? piece.bounds ?? boundsOf(draws.map(areaOf));
    const resource = canvasOf(paint(draws, bounds), known?.texture.source.resource as HTMLCanvasElement | undefined);
    const texture = known?.texture ?? new Texture({ source: new CanvasSource({ resource, scaleMode: 'nearest' }) });
    texture.source.update();
    const baked = { key, texture, bounds, usedAtMs: nowMs };
    this.#slots.set(slot, baked);
    return baked;
  }

  dropUnused(nowMs: number): void {
    for (const [slot, { texture, usedAtMs }] of this.#slots) {
      if (nowMs - usedAtMs < KEPT_UNUSED_MS) continue;
      texture.destroy(true);
      this.#slots.delete(slot);
    }
  }
}
