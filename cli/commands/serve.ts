import { join } from 'node:path';
import { createHost, type HostOptions } from '../../host/index.ts';
import { startServer } from '../../host/server/server.ts';
import { exitOnSignals } from '../signals.ts';

export async function serve(buildFolder: string, options: HostOptions, port: number): Promise<void> {
  exitOnSignals();
  try {
    const { address } = await startServer(createHost(options), join(buildFolder, 'renderer'), port);
    console.log(address);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    throw new Error(`Port ${port} is in use. Choose another with --port, or leave it out for any free one.`);
  }
}
