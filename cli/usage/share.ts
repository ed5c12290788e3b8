import type { Command } from 'commander';

export function declareShare(_program: Command): void {}
