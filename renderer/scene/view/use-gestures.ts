import type { TargetedKeyboardEvent, TargetedMouseEvent, TargetedPointerEvent, TargetedWheelEvent } from 'preact';
import { useRef } from 'preact/hooks';
import type { Fit } from '../floor/fit.ts';
import { boundsOf, centreOf, type Point } from '../geometry.ts';
import { type Camera, panBy, settleCamera, toFloor, zoomStep, zoomTo } from './camera.ts';

interface Controls {
  fit: Fit;
  camera: Camera;
  moveCamera(change: (camera: Camera) => Camera): void;
  /** Points are on the floor. */
  onPoint(point: Point | undefined, over?: EventTarget | null): void;
  onTap(point: Point, over: EventTarget | null): void;
}

interface Gestures {
  onPointerDown(event: TargetedPointerEvent<HTMLElement>): void;
  onPointerMove(event: TargetedPointerEvent<HTMLElement>): void;
  onPointerUp(event: TargetedPointerEvent<HTMLElement>): void;
  onPointerCancel(event: TargetedPointerEvent<HTMLElement>): void;
  onPointerLeave(event: TargetedPointerEvent<HTMLElement>): void;
  onWheel(event: TargetedWheelEvent<HTMLElement>): void;
  onKeyDown(event: TargetedKeyboardEvent<HTMLElement>): void;
}

// In CSS pixels.
const TAP_SLOP = 6;
const KEY_PAN = 80;
const WHEEL_PER_STEP = 60;
/** A pinch on a trackpad comes as small turns of the wheel, with the control key. */
const PINCH_GAIN = 3;

const KEY_DIRECTIONS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** The middle of the fingers, and how far apart they are. */
function gripOf(fingers: Map<number, Point>): Point & { spread: number } {
  const box = boundsOf([...fingers.values()].map((finger) => ({ ...finger, width: 0, height: 0 })));
  return { ...centreOf(box), spread: Math.hypot(box.width, box.height) };
}

/** Mouse, touch and keys for the stage's element. */
export function useGestures({ fit, camera, moveCamera, onPoint, onTap }: Controls): Gestures {
  const { current: hand } = useRef({ fingers: new Map<number, Point>(), travelled: 0, pinchScale: 1, wheel: 0 });
  const { pixelRatio } = fit.viewport;

  function pointOf(event: TargetedMouseEvent<HTMLElement>): Point {
    const box = event.currentTarget.getBoundingClientRect();
    return { x: (event.clientX - box.left) * pixelRatio, y: (event.clientY - box.top) * pixelRatio };
  }

  function drag(event: TargetedPointerEvent<HTMLElement>): void {
    const before = gripOf(hand.fingers);
    hand.fingers.set(event.pointerId, pointOf(event));
    const after = gripOf(hand.fingers);
    const [dx, dy] = [after.x - before.x, after.y - before.y];
    hand.travelled += Math.hypot(dx, dy) / pixelRatio;
    if (hand.travelled > TAP_SLOP) event.currentTarget.setPointerCapture(event.pointerId);
    if (before.spread > 0 && after.spread > 0) hand.pinchScale *= after.spread / before.spread;
    const pinchedTo = hand.fingers.size > 1 ? hand.pinchScale : undefined;
    moveCamera((last) => zoomTo(fit, panBy(fit, last, dx, dy), pinchedTo ?? last.scale, after));
  }

  function keyMove(key: string): ((camera: Camera) => Camera) | undefined {
    if (key === '+' || key === '=') return (last) => zoomStep(fit, last, 1);
    if (key === '-') return (last) => zoomStep(fit, last, -1);
    if (key === '0') return () => settleCamera(fit);
    const direction = KEY_DIRECTIONS[key];
    const step = KEY_PAN * pixelRatio;
    return direction && ((last) => panBy(fit, last, direction[0] * step, direction[1] * step));
  }

  return {
    onPointerDown(event) {
      if (event.button !== 0 || (event.target as Element).closest('button')) return;
      hand.fingers.set(event.pointerId, pointOf(event));
      hand.travelled = hand.fingers.size > 1 ? Number.POSITIVE_INFINITY : 0;
      hand.pinchScale = camera.scale;
    },
    onPointerMove(event) {
      if (hand.fingers.has(event.pointerId)) drag(event);
      else onPoint(toFloor(camera, pointOf(event)), event.target);
    },
    onPointerUp(event) {
      const pressed = hand.fingers.delete(event.pointerId);
      if (pressed && hand.travelled <= TAP_SLOP) onTap(toFloor(camera, pointOf(event)), event.target);
    },
    onPointerCancel: (event) => hand.fingers.delete(event.pointerId),
    onPointerLeave(event) {
      hand.fingers.delete(event.pointerId);
      onPoint(undefined);
    },
    onWheel(event) {
      // With the whole floor showing there is nothing to zoom out to, and the page may want to scroll.
      if (camera.scale === fit.scale && event.deltaY > 0 && !event.ctrlKey) return;
      event.preventDefault();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        moveCamera((last) => panBy(fit, last, -event.deltaX * pixelRatio, 0));
        return;
      }
      hand.wheel += event.deltaY * (event.ctrlKey ? PINCH_GAIN : 1);
      if (Math.abs(hand.wheel) < WHEEL_PER_STEP) return;
      const [direction, anchor] = [hand.wheel < 0 ? 1 : -1, pointOf(event)] as const;
      hand.wheel = 0;
      moveCamera((last) => zoomStep(fit, last, direction, anchor));
    },
    onKeyDown(event) {
      const move = event.ctrlKey || event.metaKey || event.altKey ? undefined : keyMove(event.key);
      if (!move) return;
      event.preventDefault();
      moveCamera(move);
    },
  };
}
