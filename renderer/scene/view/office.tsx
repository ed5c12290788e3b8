import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Viewport } from '../floor/fit.ts';
import { BOARD } from '../floor/measures.ts';
import { contains, type Point, type Rect } from '../geometry.ts';
import { machinesOf } from '../life/machines.ts';
import type { StageProps, Target } from '../stage-props.ts';
import { bringIntoView, type Camera, onStage, settleCamera, stageRect } from './camera.ts';
import { FloorCanvas } from './floor-canvas.tsx';
import { LabelLayer } from './label-layer.tsx';
import { boxStyle, Tip } from './overlays.tsx';
import { locate, occupiedRooms, targetAt } from './targets.ts';
import { useGestures } from './use-gestures.ts';
import { useLife } from './use-life.ts';
import { useSurroundings } from './use-surroundings.ts';
import { ZoomButtons } from './zoom-buttons.tsx';

function sameTarget(a: Target | undefined, b: Target | undefined): boolean {
  return a?.teamId === b?.teamId && a?.agentId === b?.agentId;
}

/** The floor and all that lies over it, for a stage whose size is known. */
export function Office(props: StageProps & { viewport: Viewport }): JSX.Element {
  const { snapshot, viewport, selected, hovered, reveal, dimmed, words } = props;
  const { night, hidden, reducedMotion } = useSurroundings();
  const life = useLife(snapshot, viewport, !hidden && !reducedMotion && !props.still, props.replay);
  const element = useRef<HTMLDivElement>(null);
  const { fit } = life;
  const rooms = occupiedRooms(life);

  // With no wish, the camera follows the fit as the office grows and shrinks.
  const [wish, setWish] = useState<Camera>();
  const camera = settleCamera(fit, wish);
  const zoomed = camera.scale > fit.scale;
  const moveCamera = (change: (camera: Camera) => Camera): void =>
    setWish((last) => {
      const next = change(settleCamera(fit, last));
      return next.scale > fit.scale ? next : undefined;
    });
  const goTo = (target: Target | undefined): void => {
    const found = locate(rooms, target);
    if (found) moveCamera((last) => bringIntoView(fit, last, found.area));
  };
  useLayoutEffect(() => goTo(reveal), [reveal]);

  const [pointedAt, setPointedAt] = useState<Target>();
  const targetUnder = (point: Point | undefined, over?: EventTarget | null): Target | undefined => {
    const label = over instanceof Element ? over.closest<HTMLElement>('[data-team], button') : null;
    if (label) return label.dataset.team ? { teamId: label.dataset.team } : undefined;
    return point && targetAt(rooms, point);
  };
  const gestures = useGestures({
    fit,
    camera,
    moveCamera,
    onPoint(point, over) {
      const target = targetUnder(point, over);
      if (sameTarget(target, pointedAt)) return;
      setPointedAt(target);
      props.onHover(target);
    },
    onTap: (point, over) => (contains(BOARD, point) ? props.onOpenBoard() : props.onSelect(targetUnder(point, over))),
  });

  const show = (area: Rect): Rect => onStage(fit, camera, area);
  const marks = { hovered: locate(rooms, hovered), selected: locate(rooms, selected) };
  const tipAbout = locate(rooms, pointedAt);

  return (
    <div
      ref={element}
      class="scene-office"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys, to zoom and pan.
      tabIndex={0}
      aria-label={words.stage}
      data-zoomed={zoomed}
      data-pointing={tipAbout !== undefined}
      {...gestures}
    >
      <FloorCanvas
        life={life}
        dimmed={dimmed}
        night={night}
        box={show({ ...fit.floor, x: 0, y: 0 })}
        shrunk={camera.scale < 1}
      />
      {Object.entries(marks).map(
        ([kind, mark]) =>
          mark && <div key={kind} class="scene-mark" data-kind={kind} style={boxStyle(show(mark.area))} />,
      )}
      <LabelLayer
        {...{ rooms, fit, camera, words, dimmed }}
        machines={machinesOf(snapshot)}
        finished={snapshot.today.finishedRequests}
        onOpenBoard={props.onOpenBoard}
        onFollow={(asker) => {
          // The pointer is about to go, and the focus must not go with it.
          element.current?.focus();
          goTo(asker);
        }}
      />
      {tipAbout && <Tip about={tipAbout} box={show(tipAbout.area)} stage={stageRect(fit)} words={words} />}
      <ZoomButtons fit={fit} scale={camera.scale} words={words} moveCamera={moveCamera} />
    </div>
  );
}
