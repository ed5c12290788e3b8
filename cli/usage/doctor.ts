import type { Command } from 'commander';
import { homesOf } from '../arguments.ts';

export function declareDoctor(program: Command): void {
  program
    .command('doctor')
    .description('check what Bullpen can read and know here; safe to paste into a public report')
    .option('--json', 'print JSON')
    .action(async (options) => (await import('../commands/doctor.ts')).doctor(homesOf(program), options));
}
