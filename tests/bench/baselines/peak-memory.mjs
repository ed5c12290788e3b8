// Loaded before a program, to print its peak memory in kilobytes as it ends.
process.on('exit', () => console.error(process.resourceUsage().maxRSS));
