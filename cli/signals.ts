/** Being told to stop is how a command that runs for ever ends well. Exiting lets its clean-up run. */
export function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.once(signal, () => process.exit(0));
}
