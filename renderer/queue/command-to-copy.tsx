import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { copy } from '../state/actions.ts';
import { words } from '../state/settings.ts';

const SAYS_COPIED_FOR_MS = 2000;

/** `subject` tells one button from the next, for someone who cannot see what it stands beside. */
export function CommandToCopy({ command, subject }: { command: string; subject: string }): JSX.Element {
  const { label, done, failed } = words.value.copy;
  const [copied, setCopied] = useState<boolean>();
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(undefined), SAYS_COPIED_FOR_MS);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <div class="to-copy">
      <code class="command" title={command}>
        {command}
      </code>
      <button
        type="button"
        class="button"
        aria-label={`${copied ? done : label}: ${subject}`}
        onClick={async () => setCopied(await copy(command))}
      >
        {copied ? done : label}
      </button>
      {copied === false && <small role="alert">{failed}</small>}
    </div>
  );
}
