import type { Command } from 'commander';
import { homesOf } from '../arguments.ts';

export function declareChanges(program: Command): void {
  program
    .command('changes')
    .description('list the branches in progress, where they clash, and the folders that can be removed')
    .argument('[repo]', 'any folder of a git repository (default: this one, or else those that sessions work in)')
    .option('--pull-requests', 'also ask GitHub, through `gh`, for the state of each pull request')
    .option('--json', 'print JSON')
    .action(async (repo, options) => (await import('../commands/changes.ts')).changes(repo, homesOf(program), options));
}
