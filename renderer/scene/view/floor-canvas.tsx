import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { createPlayer, type Player, type Showing } from '../draw/player.ts';
import type { Rect } from '../geometry.ts';
import { boxStyle } from './overlays.tsx';

interface FloorCanvasProps extends Showing {
  box: Rect;
  /** Below one device pixel for each art pixel, dropping pixels looks worse than blending them. */
  shrunk: boolean;
}

export function FloorCanvas({ life, dimmed, night, box, shrunk }: FloorCanvasProps): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const player = useRef<Player | undefined>(undefined);
  useLayoutEffect(() => {
    if (holder.current) player.current = createPlayer(holder.current);
    return () => player.current?.stop();
  }, []);
  useLayoutEffect(() => player.current?.play({ life, dimmed, night }), [life, dimmed, night]);
  return <div ref={holder} class="scene-floor" style={boxStyle(box)} data-shrunk={shrunk} aria-hidden="true" />;
}
