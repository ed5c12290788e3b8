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

/** Keeps a canvas in `holder` up to date. It has one timer, which runs only while something visible moves. */
export function createPlayer(holder: HTMLElement): Player {
  let view: PixiView | undefined;
  let showing: Showing | undefined;
  let timer: number | undefined;
  let stopped = false;

  function draw(): void {
    clearTimeout(timer);
    if (!view || !showing || document.hidden) return;
    const { life, dimmed, night } = showing;
    const nowMs = performance.now();
    view.show([...groundPieces(life, night), ...livingPieces(life, dimmed, nowMs)], life.fit.floor);
    const nextMs = nextFrameMs(life, nowMs);
    if (nextMs !== undefined) timer = window.setTimeout(draw, Math.ceil(nextMs - performance.now()) + 1);
  }

  function close(): void {
    view?.canvas.removeEventListener('webglcontextlost', reopen);
    view?.canvas.removeEventListener('contextrestored', reopen);
    view?.destroy();
    view = undefined;
  }

  async function open(): Promise<void> {
    const { createPixiView } = await import('./pixi-view.ts');
    view = await createPixiView();
    if (stopped) return close();
    // A browser need not restore a lost WebGL context, and restores a plain canvas blank. So start again.
    view.canvas.addEventListener('webglcontextlost', reopen);
    view.canvas.addEventListener('contextrestored', reopen);
    holder.append(view.canvas);
    draw();
  }

  function reopen(): void {
    close();
    void open();
  }

  void open();
  return {
    play(next) {
      showing = next;
      draw();
    },
    stop() {
      stopped = true;
      clearTimeout(timer);
      close();
    },
  };
}
