import type { Command } from 'commander';

export function declareBoard(_program: Command): void {}
