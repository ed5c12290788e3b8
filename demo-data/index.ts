export { writeHistory } from './history.ts';
export { playScene } from './player.ts';
export { busyScene } from './scenes/busy.ts';
export { crowdScene } from './scenes/crowd.ts';
export { smallScene } from './scenes/small.ts';
export { workdayScene } from './scenes/workday.ts';
