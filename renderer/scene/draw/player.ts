import type { Life } from '../life/life.ts';
import { groundPieces } from './ground-pieces.ts';
import { livingPieces, nextFrameMs } from './living-pieces.ts';
import type { PixiView } from './pixi-view.ts';

export interface Showing {
  life: Life;
  dimmed: ReadonlySet<string>;
  night: boolean;
}

export interface Player {
  play(showing: Showing): void;
  stop(): void;
}

/** A change after a lull is drawn at once. Those that follow within this time share a frame. */
const FRAME_GAP_MS = 66;
/** A GPU that has failed this often is given up on. */
const MOST_LOSSES = 3;

/** Keeps a canvas in `holder` up to date. It has one timer, which runs only while something visible moves. */
export function createPlayer(holder: HTMLElement): Player {
  let view: PixiView | undefined;
  let showing: Showing | undefined;
  let timer: number | undefined;
  let drawnAtMs = Number.NEGATIVE_INFINITY;
  let losses = 0;
  let stopped = false;

  function drawAt(atMs: number | undefined): void {
    clearTimeout(timer);
    if (atMs !== undefined) timer = window.setTimeout(draw, Math.ceil(atMs - performance.now()) + 1);
  }

  function draw(): void {
    if (!view || !showing || document.hidden) return;
    const { life, dimmed, night } = showing;
    const nowMs = performance.now();
    const pieces = [...groundPieces(life, night), ...livingPieces(life, dimmed, nowMs)];
    if (view.show(pieces, life.fit.floor, nowMs)) drawnAtMs = nowMs;
    drawAt(nextFrameMs(life, nowMs));
  }

  function close(): void {
    view?.canvas.removeEventListener('webglcontextlost', reopen);
    view?.canvas.removeEventListener('contextrestored', reopen);
    view?.destroy();
    view = undefined;
  }

  async function open(): Promise<void> {
    const { createPixiView } = await import('./pixi-view.ts');
    view = await createPixiView(losses < MOST_LOSSES).catch(() => createPixiView(false));
    if (stopped) return close();
    // A browser need not restore a lost WebGL context, and restores a plain canvas blank. So start again.
    view.canvas.addEventListener('webglcontextlost', reopen);
    view.canvas.addEventListener('contextrestored', reopen);
    holder.append(view.canvas);
    draw();
  }

  function reopen(): void {
    losses++;
    close();
    void open();
  }

  void open();
  return {
    play(next) {
      // The labels move with a new floor at once, so the canvas must too.
      const replanned = next.life.fit.floor !== showing?.life.fit.floor;
      showing = next;
      if (replanned || performance.now() >= drawnAtMs + FRAME_GAP_MS) draw();
      else drawAt(drawnAtMs + FRAME_GAP_MS);
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      close();
    },
  };
}
