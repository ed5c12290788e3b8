import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { teamRamp } from '../scene/art/looks.ts';
import { type Draw, paint } from '../scene/art/paint.ts';
import { putBitmap } from '../scene/draw/canvas.ts';

/** As wide as the window. A booth that shares the window shows the middle of it. */
const BOUNDS = { x: 0, y: 0, width: 180, height: 62 };
const WALL_HEIGHT = 28;

interface Props {
  roomId: string;
  /** A bubble needs a bare wall behind it. */
  bareMiddle: boolean;
}

function backdropDraws({ roomId, bareMiddle }: Props): Draw[] {
  const slots = { team: teamRamp(roomId) };
  const { width, height } = BOUNDS;
  return [
    { sprite: 'wall.stripe', x: 0, y: 0, width, slots },
    { sprite: 'rug.weave.0', x: 0, y: WALL_HEIGHT, width, height: height - WALL_HEIGHT, slots },
    { color: 'shadow', x: 0, y: WALL_HEIGHT, width, height: 2 },
    ...(bareMiddle ? [8, 140] : [8, 74, 140]).map((x) => ({ sprite: 'window.0', x, y: 1, slots })),
  ];
}

export function Backdrop({ roomId, bareMiddle }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (canvas.current) putBitmap(paint(backdropDraws({ roomId, bareMiddle }), BOUNDS), canvas.current);
  }, [roomId, bareMiddle]);
  return <canvas class="sprite backdrop" ref={canvas} />;
}
