import { clamp, sum } from '../geometry.ts';
import { ROOM_TO_GROW, roomWidth } from './measures.ts';

/** Whoever needs a room. */
export interface Tenant {
  id: string;
  project: string;
  desks: number;
  /** Its machine, unless that is this one. */
  wing?: string;
}

/** The stretch of a band that a tenant's desks take up. */
export interface Lot extends Tenant {
  x: number;
  width: number;
}

/** A row of rooms, all `rows` desks deep, between `left` and `right`. */
export interface Band {
  /** Counted from the top. Wings can share a level, each with a band of its own. */
  level: number;
  wing?: string;
  rows: number;
  left: number;
  right: number;
  /** From left to right. */
  lots: readonly Lot[];
}

function usedWidth(band: Band): number {
  return sum(band.lots.map((lot) => lot.width));
}

function freeWidth(band: Band): number {
  return band.right - band.left - usedWidth(band);
}

function lotFor(tenant: Tenant, band: Band, x: number): Lot {
  return { ...tenant, x, width: roomWidth(tenant.desks, band.rows) };
}

function largestFirst<Item extends { desks: number }>(items: readonly Item[]): Item[] {
  return items.toSorted((a, b) => b.desks - a.desks);
}

/** Slides lots, each as little as it can, until none overlaps another or a wall. They must fit. */
function settle(band: Band, lots: readonly Lot[]): Band {
  let start = band.left;
  let remaining = sum(lots.map((lot) => lot.width));
  const settled = lots.map((lot) => {
    const x = clamp(lot.x, start, band.right - remaining);
    start = x + lot.width;
    remaining -= lot.width;
    return { ...lot, x };
  });
  return { ...band, lots: settled };
}

/** The band with the tenant put before the lot at `index`, and how unwelcome that is. */
function insertion(band: Band, index: number, tenant: Tenant): { band: Band; cost: number } {
  const [before, after] = [band.lots[index - 1], band.lots[index]];
  const start = before ? before.x + before.width : band.left;
  const width = roomWidth(tenant.desks, band.rows);
  const gap = (after?.x ?? band.right) - start - width;
  const spare = clamp(gap, 0, ROOM_TO_GROW);
  const follows = before?.project === tenant.project;
  const precedes = !follows && after?.project === tenant.project;
  const x = precedes ? start + Math.max(0, gap) - spare : start + (before ? spare : 0);
  const settled = settle(band, band.lots.toSpliced(index, 0, lotFor(tenant, band, x)));
  const moved = settled.lots.toSpliced(index, 1).filter((lot, at) => lot.x !== band.lots[at]?.x).length;
  const partsAProject = !follows && before !== undefined && before.project === after?.project;
  const apart = Number(!follows && !precedes) + Number(partsAProject);
  return { band: settled, cost: apart * 1000 + moved + usedWidth(band) / band.right };
}

function moveIn(bands: readonly Band[], tenant: Tenant): Band[] | undefined {
  const options = bands.flatMap((band, at) =>
    band.wing !== tenant.wing || freeWidth(band) < roomWidth(tenant.desks, band.rows)
      ? []
      : Array.from({ length: band.lots.length + 1 }, (_, index) => ({ at, ...insertion(band, index, tenant) })),
  );
  const [best] = options.sort((a, b) => a.cost - b.cost);
  return best && bands.with(best.at, best.band);
}

/** Drops those who left and resizes the rest. A room that outgrows the band is dropped too, to move elsewhere. */
function resize(band: Band, tenants: ReadonlyMap<string, Tenant>): Band {
  let lots = band.lots.flatMap((lot) => {
    const tenant = tenants.get(lot.id);
    return tenant ? lotFor(tenant, band, lot.x) : [];
  });
  const grown = lots.filter((lot) => band.lots.some(({ id, width }) => id === lot.id && width < lot.width));
  for (const mover of largestFirst(grown)) {
    if (freeWidth({ ...band, lots }) < 0) lots = lots.filter((lot) => lot !== mover);
  }
  return settle(band, lots);
}

/** Houses the tenants while moving as few rooms as it can. Gives nothing if someone is left without a room. */
export function rehouse(earlier: readonly Band[], tenants: readonly Tenant[]): Band[] | undefined {
  const byId = new Map(tenants.map((tenant) => [tenant.id, tenant]));
  let bands: Band[] | undefined = earlier.map((band) => resize(band, byId));
  const housed = new Set(bands.flatMap((band) => band.lots.map((lot) => lot.id)));
  for (const tenant of largestFirst(tenants)) {
    if (!housed.has(tenant.id)) bands &&= moveIn(bands, tenant);
  }
  return bands;
}

/** Leaves every room the same space to grow into. */
export function spread(band: Band): Band {
  const gap = Math.min(ROOM_TO_GROW, Math.floor(freeWidth(band) / band.lots.length));
  let next = band.left;
  const lots = band.lots.map((lot) => {
    const x = next;
    next += lot.width + gap;
    return { ...lot, x };
  });
  return { ...band, lots };
}

/** Fills empty bands, a project at a time. `even` takes the least used band, and `tight` the fullest. */
export function house(empty: readonly Band[], tenants: readonly Tenant[], style: 'even' | 'tight'): Band[] | undefined {
  const bands = [...empty];
  const place = (group: readonly Tenant[]): boolean => {
    const options = bands.map((band, at) => {
      const filled = { ...band, lots: [...band.lots, ...group.map((tenant) => lotFor(tenant, band, 0))] };
      return { at, filled, rank: style === 'even' ? usedWidth(filled) : freeWidth(filled) };
    });
    const [best] = options.filter(({ filled }) => freeWidth(filled) >= 0).sort((a, b) => a.rank - b.rank);
    if (best) bands[best.at] = best.filled;
    return best !== undefined;
  };
  const projects = [...new Set(tenants.map((tenant) => tenant.project))].map((project) => {
    const group = tenants.filter((tenant) => tenant.project === project);
    return { group, desks: sum(group.map((tenant) => tenant.desks)) };
  });
  const placed = largestFirst(projects).every(
    ({ group }) => place(group) || largestFirst(group).every((tenant) => place([tenant])),
  );
  return placed ? bands.map(spread) : undefined;
}
