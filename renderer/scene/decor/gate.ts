import type { Draw } from '../art/paint.ts';
import { RAMPS } from '../art/sheets.ts';
import { BACK_WALL } from '../floor/measures.ts';
import type { Space } from '../floor/plan.ts';
import { fill, finishSketch, stand, startSketch } from './sketch.ts';

const RACK_XS = [28, 46];
const ROW_PITCH = 44;

/** The machine room at the head of a wing. */
export function gateDraws(gate: Space, night: boolean): Draw[] {
  const { width, height } = gate;
  const sketch = startSketch(gate, 'floor.checker', 'wall.tile', { team: RAMPS.team.slate }, night);
  const lastFoot = Math.max(BACK_WALL + 30, height - 30);
  // The cable that the whole wing hangs on.
  sketch.flat.push(fill('gold1', 25, BACK_WALL, 1, lastFoot - BACK_WALL));
  for (let foot = BACK_WALL + 30; foot <= lastFoot; foot += ROW_PITCH) {
    sketch.flat.push(fill('gold1', 25, foot - 3, 4, 1));
    stand(
      sketch,
      RACK_XS.map((x) => ['server', x, foot]),
    );
  }
  stand(sketch, [['plant.snake', width - 20, height - 1]]);
  return finishSketch(sketch);
}
