import type { Command } from 'commander';

export function declareRemote(_program: Command): void {}
