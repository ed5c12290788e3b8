import type { Drift } from '../office/drift.ts';
import type { AnswersTo, CallTable } from './call-table.ts';

export const DOCTOR_CALLS = {} as const satisfies CallTable;

export type DoctorResults = Record<never, never>;

export type DoctorAnswers = AnswersTo<typeof DOCTOR_CALLS, DoctorResults>;

/** Its part of every snapshot. */
export interface DoctorStatus {
  drift?: Drift[];
}
