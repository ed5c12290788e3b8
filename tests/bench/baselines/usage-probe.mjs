// Loaded into a child, it answers each message with what that process has used.
process.on('message', () => process.send({ cpu: process.cpuUsage(), rss: process.memoryUsage.rss() }));
