import type { z } from 'zod';

/**
 * What a caller must hold to make a call.
 * - `office`: any valid token, a friend's too.
 * - `board`: the owner, or a device that may see the board and answer its decisions.
 * - `owner`: the owner on this machine, in a browser too.
 * - `window`: the app's own window.
 */
export type Right = 'office' | 'board' | 'owner' | 'window';

export type CallTable = Record<string, { needs: Right; writes?: true; input: z.ZodType }>;

export type AnswersTo<Calls extends CallTable, Results extends Record<keyof Calls, unknown>> = {
  [Name in keyof Calls]: (input: z.infer<Calls[Name]['input']>) => Promise<Results[Name]>;
};
