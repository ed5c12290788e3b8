import { join } from 'node:path';
import envPaths from 'env-paths';

const { config, data } = envPaths('bullpen', { suffix: '' });

export const SETTINGS_FILE = join(config, 'settings.json');
export const DATA_FOLDER = data;
