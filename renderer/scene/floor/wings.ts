import { sum } from '../geometry.ts';
import { type Band, type Lot, spread, type Tenant } from './bands.ts';
import { GATE_WIDTH, roomWidth } from './measures.ts';

/** How full a band may be before the next wing begins on another. The first that houses everyone is taken. */
const FILLS = [0, 0.5, 0.75, 1, Infinity];

interface Stretch {
  wing: string | undefined;
  lots: Lot[];
}

function gateOf(wing: string | undefined): number {
  return wing === undefined ? 0 : GATE_WIDTH;
}

function widthOf(stretches: readonly Stretch[]): number {
  return sum(stretches.map(({ wing, lots }) => gateOf(wing) + sum(lots.map((lot) => lot.width))));
}

/** Each stretch gets an equal part of what is spare. A band that nobody needs is this machine's. */
function divide(band: Band, stretches: readonly Stretch[]): Band[] {
  const spare = Math.floor((band.right - band.left - widthOf(stretches)) / stretches.length);
  let right = band.left;
  const parts = stretches.map((stretch, at) => {
    const left = right + gateOf(stretch.wing);
    right = at === stretches.length - 1 ? band.right : right + widthOf([stretch]) + spare;
    return spread({ ...band, ...stretch, left, right });
  });
  return parts.length > 0 ? parts : [band];
}

/** Lays the wings end to end, like words in a paragraph. One that is too long goes on in the next band. */
function flow(empty: readonly Band[], wings: readonly Stretch[], fill: number): Band[] | undefined {
  const filled: Stretch[][] = empty.map(() => []);
  let level = 0;
  const fits = ({ wing, lots }: Stretch, share = 1): boolean => {
    const [band, others = []] = [empty[level], filled[level]];
    if (!band) return false;
    const gate = others.length > 0 && others.at(-1)?.wing === wing ? 0 : gateOf(wing);
    const needed = gate + sum(lots.map((lot) => roomWidth(lot.desks, band.rows)));
    return widthOf(others) + needed <= (band.right - band.left) * share;
  };
  for (const { wing, lots } of wings) {
    if (filled[level]?.length && !fits({ wing, lots }, fill)) level++;
    for (const next of lots.length > 0 ? lots.map((lot) => [lot]) : [[]]) {
      while (level < empty.length && !fits({ wing, lots: next })) level++;
      const [band, stretches] = [empty[level], filled[level]];
      if (!band || !stretches) return undefined;
      if (stretches.length === 0 || stretches.at(-1)?.wing !== wing) stretches.push({ wing, lots: [] });
      stretches.at(-1)?.lots.push(...next.map((lot) => ({ ...lot, width: roomWidth(lot.desks, band.rows) })));
    }
  }
  return empty.flatMap((band, at) => divide(band, filled[at] ?? []));
}

/** Fills empty bands with this machine's teams, and then with each other machine's, behind a gate of its own. */
export function houseInWings(
  empty: readonly Band[],
  tenants: readonly Tenant[],
  wings: readonly string[],
): Band[] | undefined {
  const byProject = tenants.toSorted((a, b) => a.project.localeCompare(b.project));
  const stretches = [undefined, ...wings].map((wing) => ({
    wing,
    lots: byProject.filter((tenant) => tenant.wing === wing).map((tenant) => ({ ...tenant, x: 0, width: 0 })),
  }));
  for (const fill of FILLS) {
    const bands = flow(empty, stretches, fill);
    if (bands) return bands;
  }
  return undefined;
}
