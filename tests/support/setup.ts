import fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeScratchFolders, scratchFolder } from './scratch.ts';

// No test may reach the logs or the settings of whoever runs it.
process.env.HOME = process.env.USERPROFILE = scratchFolder();
for (const name of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME']) delete process.env[name];

fc.configureGlobal({ seed: 20270101 });
afterAll(removeScratchFolders);
