import { computed } from '@preact/signals';
import type { JSX } from 'preact';
import { changeFilter, clearFilter, filter } from '../state/filter.ts';
import { requests, teams } from '../state/office.ts';
import { openPanel } from '../state/selection.ts';
import { words } from '../state/settings.ts';

// A string, so that the bar rests while the projects stay the same. The chosen one stays even if its teams leave.
const projectsJson = computed(() => {
  const items = openPanel.value === 'board' ? requests.value : teams.value;
  const projects = new Set([filter.value, ...items].map((item) => item.project).filter(Boolean));
  return JSON.stringify([...projects].sort((a, b) => a.localeCompare(b)));
});

export function FilterBar(): JSX.Element {
  const labels = words.value.filter;
  const projects: string[] = JSON.parse(projectsJson.value);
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
        {projects.map((project) => (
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
