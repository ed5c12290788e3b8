import { execa } from 'execa';

export interface Ran {
  ok: boolean;
  /** The program is not installed. */
  missing: boolean;
  output: string;
}

export type Run = (program: string, ...args: string[]) => Promise<Ran>;

/** Where an app started from the dock finds what a shell would. */
const HOMEBREW_FOLDERS = ':/opt/homebrew/bin:/usr/local/bin';

export const run: Run = async (program, ...args) => {
  // `TMUX` would make tmux take Bullpen's own pane for the current one.
  const env = { TMUX: undefined, ...(process.platform === 'darwin' && { PATH: process.env.PATH + HOMEBREW_FOLDERS }) };
  const { failed, code, stdout } = await execa(program, args, { env, reject: false, timeout: 15_000, stdin: 'ignore' });
  return { ok: !failed, missing: code === 'ENOENT', output: stdout ?? '' };
};
