import type { Command } from 'commander';

export function declareRuns(_program: Command): void {}
