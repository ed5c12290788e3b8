// The least that any monitor can do: watch one folder, read what changed, and print a line.
import { readFileSync, watch } from 'node:fs';
import { join } from 'node:path';

const [folder] = process.argv.slice(2);
watch(folder, (_event, name) => console.log(name, readFileSync(join(folder, name), 'utf8').split('\n').length - 1));
console.log('ready');
