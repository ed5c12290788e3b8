import type { JSX } from 'preact';
import { cliName } from '../logic/names.ts';
import { Panel, Section } from '../parts/panel.tsx';
import { problems, skippedRecords, sources } from '../state/office.ts';
import { words } from '../state/settings.ts';

export function Sources(): JSX.Element | null {
  const { logs } = words.value;
  if (sources.value.length === 0) return null;
  return (
    <Section title={logs.whereWeLooked}>
      <ul class="box rows">
        {sources.value.map((source, index) => (
          <li key={index} class="padded">
            <span class="line">
              <b class="fill">{cliName(source.cli)}</b>
              <small>{source.logs ? logs.count(source.logs) : source.found ? logs.noSessions : logs.notFound}</small>
            </span>
            <code>{source.folder}</code>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Problems(): JSX.Element {
  const { logs } = words.value;
  if (problems.value.length === 0) return <small>{logs.noProblems}</small>;
  return (
    <>
      <ul class="box rows">
        {problems.value.map(({ file, cause, count, code, line }, index) => (
          <li key={index} class="padded">
            <p>
              <b>{logs.causes[cause](count)}</b> <small>{code ?? (line !== undefined && logs.firstAt(line))}</small>
            </p>
            <code>{file}</code>
          </li>
        ))}
      </ul>
      <small>{logs.restShows}</small>
    </>
  );
}

export function LogsPanel(): JSX.Element {
  const { logs } = words.value;
  return (
    <Panel title={logs.title}>
      <Section title={logs.problems}>
        <Problems />
        {skippedRecords.value > 0 && <small>{logs.skipped(skippedRecords.value)}</small>}
      </Section>
      <Sources />
    </Panel>
  );
}
