import { type Size, sum } from '../geometry.ts';
import { rehouse, type Tenant } from './bands.ts';
import { type Floor, freshBands, planFloor } from './plan.ts';

/** The stage, in device pixels. */
export interface Viewport extends Size {
  pixelRatio: number;
}

export interface Fit {
  viewport: Viewport;
  floor: Floor;
  /** Device pixels for each art pixel. A whole number, unless it is below 1. */
  scale: number;
  /** When to plan afresh at a larger scale, if the office is still this small by then. */
  tidyAtMs?: number;
}

const LARGEST_CSS_SCALE = 4;
const STEP_BELOW_ONE = 0.92;
const TIDY_AFTER_MS = 90_000;

function sizeAt({ width, height }: Viewport, scale: number): Size {
  return { width: Math.floor(width / scale), height: Math.floor(height / scale) };
}

/** The largest scale at which everyone fits, and `guests` too. */
function freshFit(
  tenants: readonly Tenant[],
  wings: readonly string[],
  viewport: Viewport,
  guests: readonly Tenant[],
): Fit {
  let scale = Math.ceil(LARGEST_CSS_SCALE * viewport.pixelRatio);
  for (; ; scale = scale > 1 ? scale - 1 : scale * STEP_BELOW_ONE) {
    const size = sizeAt(viewport, scale);
    // One band is soon outgrown, so it is kept for a stage too short to show two at full size.
    const bands = freshBands(tenants, wings, size, scale > viewport.pixelRatio ? 2 : 1);
    if (bands && rehouse(bands, [...tenants, ...guests])) return { viewport, scale, floor: planFloor(bands, size) };
  }
}

/** Imagined teams. A plan with space for them will not be outgrown at once. */
function guestsFor(tenants: readonly Tenant[], count: number): Tenant[] {
  const desks = Math.max(2, Math.ceil(sum(tenants.map((tenant) => tenant.desks)) / 25));
  return Array.from({ length: count }, (_, at) => ({ id: `guest ${at}`, project: '', desks }));
}

function housesAsIs({ bands }: Floor, tenants: readonly Tenant[]): boolean {
  const desks = new Map(bands.flatMap((band) => band.lots.map((lot) => [lot.id, lot.desks])));
  return desks.size === tenants.length && tenants.every((tenant) => desks.get(tenant.id) === tenant.desks);
}

function hasWings({ wings: built }: Floor, wings: readonly string[]): boolean {
  return [...new Set(built.map((wing) => wing.machine))].join() === wings.join();
}

/** Rooms keep their places until the viewport or the wings change, they no longer fit, or they could long have been larger. */
export function fitFloor(
  earlier: Fit | undefined,
  tenants: readonly Tenant[],
  wings: readonly string[],
  viewport: Viewport,
  nowMs: number,
): Fit {
  if (earlier?.viewport !== viewport || !hasWings(earlier.floor, wings)) return freshFit(tenants, wings, viewport, []);
  const { scale, floor, tidyAtMs } = earlier;
  const tidyIsDue = tidyAtMs !== undefined && nowMs >= tidyAtMs;
  if (!tidyIsDue && housesAsIs(floor, tenants)) return earlier;
  const bands = rehouse(floor.bands, tenants);
  if (!bands) return freshFit(tenants, wings, viewport, guestsFor(tenants, 1));
  const tidied = freshFit(tenants, wings, viewport, guestsFor(tenants, 2));
  const kept = { viewport, scale, floor: planFloor(bands, sizeAt(viewport, scale)) };
  if (tidied.scale <= scale) return kept;
  return tidyIsDue ? tidied : { ...kept, tidyAtMs: tidyAtMs ?? nowMs + TIDY_AFTER_MS };
}
