import { hash } from '../../../office/hash.ts';
import { cycle, teamRamp } from '../art/looks.ts';
import type { Draw } from '../art/paint.ts';
import { RAMPS, spriteNamed } from '../art/sheets.ts';
import { AISLE, BACK_WALL, BOARD, LOBBY_WIDTH, LOW_WALL, SIDE_WALL } from '../floor/measures.ts';
import type { Floor, Space } from '../floor/plan.ts';
import {
  type Furniture,
  fill,
  finishSketch,
  hang,
  hangWindow,
  layRug,
  type Sketch,
  stand,
  startSketch,
} from './sketch.ts';

const CLAY = { team: RAMPS.decor.clay };
const UPHOLSTERY = [RAMPS.team.moss, RAMPS.team.gold, RAMPS.team.teal].map((team) => ({ team }));
const RUGS = [RAMPS.team.blue, RAMPS.team.rose, RAMPS.decor.clay, RAMPS.team.violet].map((team) => ({ team }));
const KITCHEN_X = 78;
const CARD_COLUMNS = 7;
export const CARDS_ON_BOARD = 3 * CARD_COLUMNS;

interface Corner {
  rug?: boolean;
  set: readonly Furniture[];
}

/** Lounges are a grid of corners, each about this size. */
const CORNER = { width: 88, height: 70 };
const CORNERS: readonly Corner[] = [
  {
    rug: true,
    set: [
      ['sofa', 14, 24],
      ['lamp', 68, 23],
      ['table.low', 32, 48],
      ['armchair', 6, 56],
      ['plant.flower', 66, 58],
    ],
  },
  {
    set: [
      ['pingpong', 14, 40],
      ['bench', 16, 66],
      ['plant.flower', 52, 66],
    ],
  },
  {
    set: [
      ['table.round', 16, 28],
      ['stool', 5, 27],
      ['stool', 44, 27],
      ['table.round', 42, 62],
      ['stool', 31, 61],
      ['stool', 70, 61],
      ['plant.big', 62, 30],
    ],
  },
  {
    rug: true,
    set: [
      ['armchair', 8, 36],
      ['lamp', 36, 30],
      ['armchair', 53, 36],
      ['catbed', 31, 56],
    ],
  },
  {
    set: [
      ['planter', 24, 30],
      ['plant.tree', 2, 40],
      ['plant.big', 64, 40],
      ['bench', 28, 52],
    ],
  },
  {
    set: [
      ['whiteboard.stand', 29, 34],
      ['stool', 16, 50],
      ['stool', 39, 56],
      ['stool', 62, 50],
      ['plant.snake', 66, 32],
    ],
  },
  {
    rug: true,
    set: [
      ['sofa', 17, 28],
      ['table.low', 27, 54],
      ['plant.snake', 68, 30],
      ['stool', 12, 52],
      ['stool', 64, 52],
    ],
  },
];
const NOOK: readonly Furniture[] = [
  ['armchair', 22, 40],
  ['lamp', 48, 38],
  ['plant.flower', 50, 62],
];
const ALONG_THE_WALL = [
  'bookshelf',
  'view',
  'aquarium',
  'plant.tree',
  'view',
  'bookshelf',
  'bookshelf',
  'plant.snake',
  'view',
  'cooler',
  'printer',
  'view',
  'coatstand',
];

function lineTheWall(sketch: Sketch, seed: number, outerWall: boolean): void {
  let x = SIDE_WALL + (sketch.door === 'north' ? AISLE + 4 : 4);
  for (let at = seed; ; at++) {
    const name = cycle(ALONG_THE_WALL, at);
    const { width } = spriteNamed(name === 'view' ? 'window.0' : name);
    if (x + width > sketch.width) return;
    if (name !== 'view') stand(sketch, [[name, x, BACK_WALL + 12]]);
    else if (outerWall) hangWindow(sketch, x, at, true);
    else hang(sketch, cycle(['picture.hills', 'shelf', 'clock'], at), x + width / 2);
    x += width + 4;
  }
}

function fillWithCorners(sketch: Sketch, seed: number): void {
  const area = {
    x: SIDE_WALL + 8,
    y: BACK_WALL + 18,
    width: sketch.width - SIDE_WALL - 8,
    height: sketch.height - BACK_WALL - 20,
  };
  const columns = Math.floor(area.width / CORNER.width);
  const rows = Math.floor(area.height / CORNER.height);
  for (let row = 0; row < rows; row++) {
    const y = area.y + Math.floor(((row + 0.5) * area.height) / rows - CORNER.height / 2);
    if (columns === 0) stand(sketch, NOOK, area.x, y, cycle(UPHOLSTERY, seed + row));
    for (let column = 0; column < columns; column++) {
      const x = area.x + Math.floor(((column + 0.5) * area.width) / columns - CORNER.width / 2);
      const at = seed + column + 3 * row;
      const { rug, set } = cycle(CORNERS, at);
      if (rug) layRug(sketch, { x: x + 2, y: y + 10, width: 82, height: 54 }, at, cycle(RUGS, at));
      stand(sketch, set, x, y, cycle(UPHOLSTERY, at));
    }
  }
}

/** Lounges soak up the width that the rooms leave. Their top left is the origin. */
export function loungeDraws(lounge: Space, night: boolean): Draw[] {
  const sketch = startSketch(lounge, 'floor.parquet', 'wall.panel', CLAY, night);
  const seed = hash(`lounge ${lounge.y} ${lounge.x + lounge.width}`) >>> 8;
  lineTheWall(sketch, seed, lounge.y === 0);
  fillWithCorners(sketch, seed);
  const fairyLights = { sprite: 'lights', x: SIDE_WALL, y: 4, width: lounge.width - SIDE_WALL };
  (night ? sketch.lights : sketch.flat).push(fairyLights);
  // The lights are low, so that the eye goes to the teams.
  return [
    ...finishSketch(sketch),
    { color: 'ink', alpha: 0.2, x: SIDE_WALL, y: 4, width: fairyLights.width, height: lounge.height - 4 },
  ];
}

export function lobbyDraws(lobby: Space, night: boolean): Draw[] {
  const { width, height } = lobby;
  const sketch = startSketch(lobby, 'floor.parquet', 'wall.panel', CLAY, night);
  const depth = height - BACK_WALL + LOW_WALL;
  sketch.flat.push(
    { sprite: 'floor.checker', x: KITCHEN_X, y: BACK_WALL, width: width - KITCHEN_X, height: depth },
    { sprite: 'wall.tile', x: KITCHEN_X, y: 4, width: width - KITCHEN_X },
    fill('wood1', KITCHEN_X - 1, 4, 1, height + LOW_WALL - 4),
    { sprite: 'menu', x: 99, y: 6 },
  );
  stand(sketch, [
    ['board', BOARD.x, BOARD.y + BOARD.height],
    ['coffee.counter', 80, 52],
    ['fridge', 125, 48],
  ]);
  for (let foot = 86; foot < height - 36; foot += 44)
    stand(
      sketch,
      [
        ['table.round', 101, 1],
        ['stool', 90, 0],
        ['stool', 129, 0],
      ],
      0,
      foot,
    );
  for (let x = LOBBY_WIDTH + 2; x + 24 <= width; x += 26) stand(sketch, [['plant.tree', x, BACK_WALL + 14]]);
  stand(
    sketch,
    [
      ['plant.big', width - 23, 1],
      ['cooler', 106, 0],
      ['bin', 97, -1],
    ],
    0,
    height,
  );
  layRug(sketch, { x: 7, y: height - 48, width: 54, height: 44 }, 1);
  stand(
    sketch,
    [
      ['sofa', 8, -34],
      ['table.low', 18, -11],
    ],
    0,
    height,
    { team: RAMPS.team.teal },
  );
  sketch.standing.push({ foot: height, draw: { sprite: 'cat', x: 26, y: height - 51 } });
  return finishSketch(sketch, 60, 32);
}

/** One card for each finished request, in its team's colour. The board's top left is the origin. */
export function cardDraws(roomIds: readonly string[]): Draw[] {
  return roomIds.map((roomId, at) => ({
    sprite: 'board.card',
    x: 6 + (at % CARD_COLUMNS) * 8,
    y: 6 + Math.floor(at / CARD_COLUMNS) * 8 + (hash(`card ${at}`) % 2),
    slots: { team: teamRamp(roomId) },
  }));
}

/** The corridors and the outer walls, with a way in at both ends of each corridor. */
export function buildingDraws({ width, height, corridorYs }: Floor, night: boolean): Draw[] {
  const sides = [0, width - SIDE_WALL];
  return [
    { sprite: 'floor.hall', x: 0, y: 0, width, height },
    ...sides.map((x) => ({ sprite: 'wall.side', x, y: 0, height })),
    ...corridorYs.flatMap((y) => [
      ...sides.map((x) => fill('wood3', x, y - 10, SIDE_WALL, 20)),
      { sprite: 'runner', x: 0, y: y - 6, width },
    ]),
    { sprite: 'wall.cap', x: 0, y: height - SIDE_WALL, width },
    ...(night ? [fill('night', 0, 0, width, height)] : []),
  ];
}
