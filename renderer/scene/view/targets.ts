import type { TeamView } from '../../../office/view-types.ts';
import { areaOf } from '../art/paint.ts';
import { BUBBLES } from '../art/signals.ts';
import { bubbleAt, cellOf, outlineOf, type Room } from '../floor/plan.ts';
import { boundsOf, contains, type Point, type Rect } from '../geometry.ts';
import type { Life } from '../life/life.ts';
import type { Sitter } from '../life/seating.ts';
import type { Target } from '../stage-props.ts';

export interface Occupied {
  team: TeamView;
  room: Room;
  sitters: Sitter[];
}

/** The rooms whose teams are in. */
export function occupiedRooms({ seatings, fit }: Life): Occupied[] {
  return [...seatings].flatMap(([roomId, { team, sitters }]) => {
    const room = fit.floor.rooms.get(roomId);
    return room && sitters.size > 0 ? { team, room, sitters: [...sitters.values()] } : [];
  });
}

export function isAsking({ agent }: Sitter): boolean {
  return agent.state === 'needsAnswer';
}

export function bubbleArea(room: Room, { agent, seat }: Sitter): Rect | undefined {
  const sprite = BUBBLES[agent.state];
  return sprite ? areaOf({ sprite, ...bubbleAt(room, seat) }) : undefined;
}

/** A desk with the bubble above it. */
export function sitterArea(room: Room, sitter: Sitter): Rect {
  const cell = cellOf(room, sitter.seat);
  return boundsOf([cell, bubbleArea(room, sitter) ?? cell]);
}

export function targetAt(rooms: readonly Occupied[], point: Point): Target | undefined {
  const hit = rooms.find(({ room }) => contains(room, point));
  if (!hit) return undefined;
  const { team, room, sitters } = hit;
  const byBubble = sitters.find((sitter) => {
    const bubble = bubbleArea(room, sitter);
    return bubble && contains(bubble, point);
  });
  const sitter = byBubble ?? sitters.find(({ seat }) => contains(cellOf(room, seat), point));
  return sitter ? { teamId: team.id, agentId: sitter.agent.id } : { teamId: team.id };
}

export interface Located extends Occupied {
  sitter?: Sitter;
  area: Rect;
}

/** A member who has left is found as their room. */
export function locate(rooms: readonly Occupied[], target: Target | undefined): Located | undefined {
  const found = rooms.find(({ team }) => team.id === target?.teamId);
  if (!found) return undefined;
  const sitter = found.sitters.find(({ agent }) => agent.id === target?.agentId);
  return { ...found, sitter, area: sitter ? sitterArea(found.room, sitter) : outlineOf(found.room) };
}
