// Despite its name, this makes PixiJS do without `eval`, which the page's CSP forbids.
import 'pixi.js/unsafe-eval';
import { autoDetectRenderer, CanvasSource, Container, Sprite, Texture, Ticker } from 'pixi.js';
import { areaOf, paint } from '../art/paint.ts';
import { boundsOf, type Point, type Size } from '../geometry.ts';
import { canvasOf } from './canvas.ts';
import type { Piece } from './piece.ts';

export interface PixiView {
  canvas: HTMLCanvasElement;
  /** Draws the pieces, unless they are what is on the canvas already. */
  show(pieces: readonly Piece[], size: Size): void;
  destroy(): void;
}

/** `x` and `y` are the texture's offset from the piece's origin. */
interface Baked extends Point {
  texture: Texture;
  bytes: number;
  lastShown: number;
}

/** What the textures that are off the canvas may take up, in case they are needed again. */
const SPARE_BYTES = 8_000_000;
/** A texture costs about this much beside its pixels. */
const OVERHEAD_BYTES = 6_000;

function bake(piece: Piece): Baked {
  const draws = piece.draws();
  const bounds = boundsOf(draws.map(areaOf));
  const source = new CanvasSource({ resource: canvasOf(paint(draws, bounds)), scaleMode: 'nearest' });
  const bytes = 4 * bounds.width * bounds.height + OVERHEAD_BYTES;
  return { texture: new Texture({ source }), x: bounds.x, y: bounds.y, bytes, lastShown: 0 };
}

function dropOldest(textures: Map<string, Baked>, showing: number): void {
  const spare = [...textures].filter(([, baked]) => baked.lastShown < showing);
  let bytes = 0;
  for (const [key, baked] of spare.sort(([, a], [, b]) => b.lastShown - a.lastShown)) {
    bytes += baked.bytes;
    if (bytes <= SPARE_BYTES) continue;
    baked.texture.destroy(true);
    textures.delete(key);
  }
}

function samePieces(a: readonly Piece[], b: readonly Piece[]): boolean {
  return a.length === b.length && a.every(({ key, x, y }, at) => key === b[at]?.key && x === b[at].x && y === b[at].y);
}

/** One canvas pixel is one art pixel. The page scales the canvas, which costs far less than drawing it large. */
export async function createPixiView(): Promise<PixiView> {
  const renderer = await autoDetectRenderer({
    preference: ['webgl', 'canvas'],
    width: 1,
    height: 1,
    skipExtensionImports: true,
    gcActive: false,
    powerPreference: 'low-power',
    // WebGL without a GPU costs many times what a plain canvas does.
    failIfMajorPerformanceCaveat: true,
  });
  // It would wake the page sixty times a second, for housekeeping that is done here instead.
  Ticker.system.stop();
  const stage = new Container<Sprite>();
  const textures = new Map<string, Baked>();
  let shown: readonly Piece[] = [];
  let showing = 0;
  let bakedBytes = 0;

  function place(piece: Piece, at: number): void {
    let baked = textures.get(piece.key);
    if (!baked) {
      baked = bake(piece);
      textures.set(piece.key, baked);
      bakedBytes += baked.bytes;
    }
    baked.lastShown = showing;
    const sprite = stage.children[at] ?? stage.addChild(new Sprite());
    sprite.texture = baked.texture;
    sprite.position.set(piece.x + baked.x, piece.y + baked.y);
  }

  return {
    canvas: renderer.canvas,
    show(pieces, { width, height }) {
      if (samePieces(pieces, shown)) return;
      shown = pieces;
      showing++;
      if (renderer.width !== width || renderer.height !== height) renderer.resize(width, height);
      pieces.toSorted((a, b) => a.depth - b.depth).forEach(place);
      for (const unused of stage.children.slice(pieces.length)) unused.destroy();
      renderer.render(stage);
      if (bakedBytes < SPARE_BYTES / 4) return;
      bakedBytes = 0;
      dropOldest(textures, showing);
    },
    destroy() {
      stage.destroy({ children: true });
      for (const { texture } of textures.values()) texture.destroy(true);
      renderer.destroy({ removeView: true });
    },
  };
}
