import { z } from 'zod';

/**
 * A CLI's name as another Bullpen gives it, which is empty until a team's lead has been read. Masks keep it, so it may
 * not be free text. It is looked up in plain objects, where "constructor" would find a function.
 */
export const cliName = z
  .string()
  .regex(/^[a-z0-9-]{0,32}$/)
  .refine((name) => !(name in {}));
