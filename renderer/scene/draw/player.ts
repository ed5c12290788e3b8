import type { Life } from '../life/life.ts';
import { TICK_MS } from '../life/trips.ts';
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

const FRAME_GAP_PER_AGENT_MS = 1.6;
/** After a slow frame the page gets twice as long for input and news, so that neither queues up behind drawing. */
const SLOW_FRAME_MS = 25;
const LONGEST_REST_MS = 400;
/** A GPU that has failed this often is given up on. */
const MOST_LOSSES = 3;

/**
 * A change after a lull is drawn at once, and those that follow within this time share a frame. The more agents work,
 * the more changes there are to share one. A new floor or a new wait shares none: its labels are up already.
 */
function frameGapMs(before: Life, after: Life): number {
  const { attention, counts } = after.moment.snapshot;
  const urgent = after.fit.floor !== before.fit.floor || attention !== before.moment.snapshot.attention;
  return urgent ? 0 : Math.min(TICK_MS, counts.working * FRAME_GAP_PER_AGENT_MS);
}

/** Keeps a canvas in `holder` up to date. It has one timer, which runs only while something visible moves. */
export function createPlayer(holder: HTMLElement): Player {
  let view: PixiView | undefined;
  let showing: Showing | undefined;
  let timer: number | undefined;
  let drawnAtMs = Number.NEGATIVE_INFINITY;
  let restsUntilMs = 0;
  let losses = 0;
  let stopped = false;

  function drawAt(atMs: number | undefined): void {
    clearTimeout(timer);
    if (atMs !== undefined)
      timer = window.setTimeout(draw, Math.ceil(Math.max(atMs, restsUntilMs) - performance.now()) + 1);
  }

  function draw(): void {
    if (!view || !showing || document.hidden) return;
    const { life, dimmed, night } = showing;
    const nowMs = performance.now();
    const pieces = [...groundPieces(life, night), ...livingPieces(life, dimmed, nowMs)];
    if (view.show(pieces, life.fit.floor, nowMs)) drawnAtMs = nowMs;
    const tookMs = performance.now() - nowMs;
    restsUntilMs = tookMs > SLOW_FRAME_MS ? nowMs + tookMs + Math.min(2 * tookMs, LONGEST_REST_MS) : 0;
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
      const dueMs = showing ? drawnAtMs + frameGapMs(showing.life, next.life) : 0;
      // A new floor cannot wait, since the labels have moved already.
      if (next.life.fit.floor !== showing?.life.fit.floor) restsUntilMs = 0;
      showing = next;
      if (performance.now() >= Math.max(dueMs, restsUntilMs)) draw();
      else drawAt(dueMs);
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      close();
    },
  };
}
