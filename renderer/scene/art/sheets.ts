import building from '../../../assets/sprites/building.json' with { type: 'json' };
import furniture from '../../../assets/sprites/furniture.json' with { type: 'json' };
import palette from '../../../assets/sprites/palette.json' with { type: 'json' };
import people from '../../../assets/sprites/people.json' with { type: 'json' };
import signals from '../../../assets/sprites/signals.json' with { type: 'json' };
import type { Rect } from '../geometry.ts';

/** Palette names, darkest first. */
export type Ramp = readonly string[];

/** What each `$slot.index` in a legend stands for. */
export type Slots = Readonly<Record<string, Ramp>>;

/** `x` and `y` are the sprite's offset from where it is drawn. */
export interface Sprite extends Rect {
  rows: readonly string[];
  fill?: string;
  legend: Readonly<Record<string, string>>;
}

interface Sheet {
  legend: Record<string, string>;
  sprites: Record<string, { at?: number[]; fill?: string; rows: string[] }>;
}

export const RAMPS = palette.ramps;
export const OUTFITS = people.outfits;
export const POSES = people.poses;
export type Pose = keyof typeof POSES;

const COLORS: Record<string, string> = palette.colors;
const SHEETS: Sheet[] = [building, furniture, people, signals];

const sprites = new Map<string, Sprite>();
for (const { legend, sprites: sources } of SHEETS) {
  for (const [name, { at: [x = 0, y = 0] = [], fill, rows }] of Object.entries(sources)) {
    sprites.set(name, { x, y, width: rows[0]?.length ?? 0, height: rows.length, rows, fill, legend });
  }
}

export function hasSprite(name: string): boolean {
  return sprites.has(name);
}

export function spriteNamed(name: string): Sprite {
  const sprite = sprites.get(name);
  if (!sprite) throw new Error(`Unknown sprite: ${name}`);
  return sprite;
}

const DEFAULT_SLOTS: Slots = { team: RAMPS.team.teal };

/** A palette name or a `$slot.index`, as `#rrggbb` or `#rrggbbaa`. A slot may point at another slot. */
export function hexOf(entry: string, slots: Slots = DEFAULT_SLOTS): string {
  const [slot = '', index] = entry.slice(1).split('.');
  const pointedAt = entry.startsWith('$') ? slots[slot]?.[Number(index)] : undefined;
  const hex = pointedAt ? hexOf(pointedAt, slots) : COLORS[entry];
  if (!hex) throw new Error(`Unknown colour: ${entry}`);
  return hex;
}
