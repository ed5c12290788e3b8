import type { DoctorAnswers } from '../../api/doctor.ts';
import type { CallContext, Source, SourceContext } from '../source.ts';

export function doctorSource(_context: SourceContext): Source {
  return {};
}

export function doctorCalls(_context: CallContext): DoctorAnswers {
  return {};
}
