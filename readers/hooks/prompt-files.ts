/** In Bullpen's data folder. */
export const HOOKS_FOLDER = 'hooks';
/** In the hooks' folder. */
export const PROMPTS_FOLDER = 'prompts';
