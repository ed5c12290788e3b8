import { execFile } from 'node:child_process';
import { availableParallelism, devNull } from 'node:os';
import { dirname } from 'node:path';

const TIMEOUT_SECONDS = 30;
const MAX_OUTPUT_MIB = 64;
const AT_ONCE = Math.min(availableParallelism() + 1, 6);

/** The rest of git's variables could point it at another repository, a program or a file to write. */
const KEPT_VARIABLES = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|EXEC_PATH)$/;

/** Settings by which a repository names a program. Filters have names of their own, so `status` adds those. */
const PROGRAM_SETTINGS = ['core.fsmonitor', 'core.alternateRefsCommand'];

/** `log.showSignature` would start gpg. */
export const REFLOG = ['log', '--walk-reflogs', '--no-show-signature', '--no-notes'];

/** Blanks each setting. `-c` would not do, since a filter's name may hold `=`. */
export function blanked(settings: readonly string[]): string[] {
  return settings.map((setting) => `--config-env=${setting}=BULLPEN_BLANK`);
}

/** An environment in which git takes no lock and fetches nothing, not even an object that a partial clone lacks. */
export function readOnlyEnvironment(folder: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name) || KEPT_VARIABLES.test(name));
  return {
    ...Object.fromEntries(inherited),
    BULLPEN_BLANK: '',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_NO_LAZY_FETCH: '1',
    GIT_ALLOW_PROTOCOL: 'none',
    GIT_LITERAL_PATHSPECS: '1',
    // A damaged repository must not be taken for the one around it.
    GIT_CEILING_DIRECTORIES: dirname(folder),
    LC_ALL: 'C',
  };
}

let running = 0;
const waiting: (() => void)[] = [];

async function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  if (running < AT_ONCE) running++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    return await work();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

function causeOf({ code, killed }: { code?: unknown; killed?: boolean }, stderr: string): string {
  if (code === 'ENOENT') return 'git was not found. Install it, or put it on the PATH.';
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return `git printed more than ${MAX_OUTPUT_MIB} MiB.`;
  if (killed) return `git took more than ${TIMEOUT_SECONDS} s.`;
  if (stderr.includes('unknown option: --config-env')) return 'git is too old. Version 2.31 or later is needed.';
  return `git says: ${/^fatal: (.*)/m.exec(stderr)?.[1] ?? (stderr.split('\n')[0] || `exit code ${code}`)}`;
}

/** Runs git in `folder`, with no shell. It rejects with a message that names the cause. */
export function git(folder: string, args: readonly string[], input: readonly string[] = []): Promise<string> {
  const safely = ['-C', folder, '--no-pager', '-c', `core.hooksPath=${devNull}`, ...blanked(PROGRAM_SETTINGS)];
  return inTurn(
    () =>
      new Promise((resolve, reject) => {
        const options = {
          env: readOnlyEnvironment(folder),
          // Windows looks for a program in the working folder first.
          cwd: dirname(process.execPath),
          timeout: TIMEOUT_SECONDS * 1000,
          maxBuffer: MAX_OUTPUT_MIB << 20,
          windowsHide: true,
        };
        const { stdin } = execFile('git', [...safely, ...args], options, (error, stdout, stderr) =>
          error ? reject(new Error(causeOf(error, stderr))) : resolve(stdout),
        );
        // If git leaves without reading, its exit tells why.
        stdin?.on('error', () => {}).end(input.map((line) => `${line}\n`).join(''));
      }),
  );
}

export function linesOf(output: string, separator = '\n'): string[] {
  return output.split(separator).filter(Boolean);
}
