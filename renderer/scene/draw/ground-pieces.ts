import { buildingDraws, lobbyDraws } from '../decor/commons.ts';
import { gateDraws } from '../decor/gate.ts';
import { loungeDraws } from '../decor/lounge.ts';
import { lintelDraws, teamRoomDraws } from '../decor/team-room.ts';
import { BACK_WALL } from '../floor/measures.ts';
import type { Space } from '../floor/plan.ts';
import type { Life } from '../life/life.ts';
import { DEPTHS, type Piece } from './piece.ts';

function spacePiece(name: string, space: Space, draws: Piece['draws']): Piece {
  const { x, y, width, height, door } = space;
  return { key: `${name} ${y} ${width} ${height} ${door}`, draws, x, y, depth: DEPTHS.room };
}

/** What changes only with the plan. Each space is its own picture, so a change to one repaints no other. */
export function groundPieces({ fit: { floor }, seatings }: Life, night: boolean): Piece[] {
  const pieces: Piece[] = [
    {
      key: `building ${night} ${floor.width} ${floor.height} ${floor.corridorYs}`,
      draws: () => buildingDraws(floor, night),
      x: 0,
      y: 0,
      depth: DEPTHS.building,
    },
    spacePiece(`lobby ${night}`, floor.lobby, () => lobbyDraws(floor.lobby, night)),
    ...floor.wings.map(({ gate }) => spacePiece(`gate ${night}`, gate, () => gateDraws(gate, night))),
    ...floor.lounges.map((lounge) =>
      spacePiece(`lounge ${night} ${lounge.x}`, lounge, () => loungeDraws(lounge, night)),
    ),
  ];
  for (const [id, room] of floor.rooms) {
    const team = seatings.get(id)?.team;
    const style = { roomId: team?.roomId ?? id, cli: team?.cli, night };
    pieces.push(
      spacePiece(`room ${Object.values(style)} ${room.desks} ${room.rows}`, room, () => teamRoomDraws(room, style)),
    );
    if (room.door === 'south') continue;
    const depth = room.y + BACK_WALL;
    pieces.push({ key: `lintel ${night}`, draws: () => lintelDraws(night), x: room.x, y: room.y, depth });
  }
  return pieces;
}
