import type { Command } from 'commander';

export function declareChanges(_program: Command): void {}
