import type { JSX } from 'preact';
import { computedSet } from '../state/computed-set.ts';
import { changeFilter, clearFilter, filter } from '../state/filter.ts';
import { requests, teams } from '../state/office.ts';
import { openPanel } from '../state/selection.ts';
import { words } from '../state/settings.ts';

// The chosen one stays on offer even if its teams leave.
const projects = computedSet(() => {
  const items = openPanel.value === 'board' ? requests.value : teams.value;
  return [filter.value, ...items].flatMap((item) => item.project || []).sort((a, b) => a.localeCompare(b));
});

export function FilterBar(): JSX.Element {
  const labels = words.value.filter;
  return (
    <div class="filter">
      <input
        type="search"
        data-key="filter"
        aria-label={labels.text}
        placeholder={labels.text}
        autocomplete="off"
        spellcheck={false}
        value={filter.value.text}
        onInput={(event) => changeFilter({ text: event.currentTarget.value })}
      />
      <select
        data-key="project"
        aria-label={labels.project}
        value={filter.value.project}
        onChange={(event) => changeFilter({ project: event.currentTarget.value })}
      >
        <option value="">{labels.allProjects}</option>
        {[...projects.value].map((project) => (
          <option key={project} value={project}>
            {project}
          </option>
        ))}
      </select>
    </div>
  );
}

export function FilterNote({ hidden }: { hidden: number }): JSX.Element {
  const labels = words.value.filter;
  return (
    <div class="filter-note" role="status">
      {hidden > 0 && (
        <>
          <small>{labels.hidden(hidden)}</small>
          <button type="button" class="link" onClick={clearFilter}>
            {labels.clear}
          </button>
        </>
      )}
    </div>
  );
}
