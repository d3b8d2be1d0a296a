import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { paged, pageNote } from '../../../shared/contracts/paging.ts';
import { localDay } from '../../../shared/days.ts';
import { TarmacError } from '../../../shared/errors.ts';
import { pluralize } from '../../../shared/format-text.ts';
import { addChangelogEntry, getChangelog, updateChangelog } from '../../../shared/operations/docs/changelog.ts';
import type { JsonEdit } from '../json-edit.ts';
import { editedRecord, type JsonFile, jsonText } from '../json-file.ts';
import { capped, cappedLines, sortedSet } from '../lists.ts';
import type { Project } from '../project.ts';
import { projectTool } from '../tool.ts';
import { CHANGELOG, type Changelog, changelogSchema, changesOf, compareVersions, readChangelog } from './file.ts';
import { unrecordedWork } from './history.ts';

const SCHEMA = 'coderef/changelog/schema.json';

function nextId({ entries }: Changelog): string {
  const numbers = changesOf(entries).map(({ id }) => BigInt(/(?<!\d)\d{1,100}$/.exec(id)?.[0] ?? 0));
  const [highest = 0n] = numbers.sort((a, b) => Number(b - a));
  return `change-${String(highest + 1n).padStart(3, '0')}`;
}

/** A merge may leave two entries of one version. */
const entriesFor = ({ entries }: Changelog, version: string) =>
  entries.filter((entry) => compareVersions(entry.version, version) === 0);

function emptyChangelog({ name }: Project, version: string): JsonFile<Changelog> {
  const value = {
    $schema: './schema.json',
    project: name,
    changelog_version: '1.0',
    current_version: version,
    entries: [],
  };
  return { path: CHANGELOG, text: jsonText(value), value };
}

/** The changelog is committed, so a path of this machine goes in as the project's own. Any other stays as it was given. */
function recordedPath(project: Project, given: string): string {
  const file = project.inside(given, 'files');
  return isAbsolute(given) ? file : given;
}

const add = projectTool(addChangelogEntry, (input, { project, now, exclusively }) =>
  exclusively(async () => {
    const { version, change_type: type, severity, title, description, reason, impact, migration } = input;
    const files = input.files.map((given) => recordedPath(project, given));
    const stored = readChangelog(project);
    const file = stored ?? emptyChangelog(project, version);
    const { entries, current_version } = file.value;
    const id = nextId(file.value);
    const breaking = input.breaking || type === 'breaking_change';
    const change = { id, type, severity, title, description, files, reason, impact, breaking, migration };
    const [known] = entriesFor(file.value, version);
    const contributors = sortedSet([...(known?.contributors ?? []), ...(input.contributors ?? [])]);

    const edits: JsonEdit[] = [];
    if (known) {
      const within = ['entries', entries.indexOf(known)];
      edits.push({ within: [...within, 'changes'], at: known.changes.length, value: change });
      if (input.contributors) edits.push({ within, at: 'contributors', value: contributors });
    } else {
      const lower = entries.findIndex((entry) => compareVersions(entry.version, version) < 0);
      const summary = input.summary?.trim() ? input.summary : `Version ${version} changes`;
      const value = { version, date: localDay(now), summary, contributors, changes: [change] };
      edits.push({ within: ['entries'], at: lower < 0 ? entries.length : lower, value });
    }
    if (compareVersions(version, current_version) > 0)
      edits.push({ within: [], at: 'current_version', value: version });

    const needsSchema = !stored && !project.stat(SCHEMA);
    await project.write({
      ...(needsSchema && { [SCHEMA]: jsonText(z.toJSONSchema(changelogSchema, { target: 'draft-7' })) }),
      [file.path]: editedRecord(file, edits),
    });
    return { id, version, text: `Added to version ${version} in ${file.path}.\n\nChange ID: ${id}` };
  }),
);

const get = projectTool(
  getChangelog,
  ({ version, change_type: type, breaking_only: breakingOnly, ...page }, { project }) => {
    const changelog = readChangelog(project)?.value;
    if (!changelog) throw new TarmacError('not_found', `${CHANGELOG} not found`, 'add_changelog_entry creates it.');
    const entries = version ? entriesFor(changelog, version) : changelog.entries;
    if (version && entries.length === 0)
      throw new TarmacError('not_found', `Version ${version} not found`, 'Leave out version to see them all.');

    const matching = changesOf(entries).filter(
      (change) => (!type || change.type === type) && (!breakingOnly || change.breaking),
    );
    const { changes, total } = paged(page, (take) => ({ changes: take(matching) }));
    const ofVersion = version && (entries.length === 1 ? entries[0] : entries);
    const shown = type || breakingOnly || changes.length < total ? changes : ofVersion || changelog;
    const heading = `Changelog at version ${changelog.current_version}: ${pluralize(total, 'matching change')}`;
    const text = [heading, ...pageNote(changes.length, total), jsonText(shown)].join('\n\n');
    return { current_version: changelog.current_version, changes, total, text };
  },
);

const update = projectTool(updateChangelog, async ({ version }, visit) => {
  const { commits, uncommitted } = await unrecordedWork(visit);
  const next_step =
    `Describe the work done for version ${version}. For each change that a user would notice, call ` +
    `add_changelog_entry with version "${version}", its change_type and severity, a title, a description, ` +
    'its files, the reason and the impact. Give a breaking change its migration too.';
  const commitLines = cappedLines(commits, ({ hash, subject, files, change_type: type }) =>
    `- ${hash.slice(0, 10)} ${subject}${type ? ` [${type}]` : ''}\n${cappedLines(files, (file) => `    ${file}`)}`.trimEnd(),
  );
  const text = [
    next_step,
    `Commits since the changelog was last committed, newest first:\n${commitLines || 'none'}`,
    `Uncommitted files:\n${cappedLines(uncommitted, (file) => `- ${file}`) || 'none'}`,
  ].join('\n\n');
  return { ...capped({ version, commits, uncommitted }), next_step, text };
});

export const tools = [add, get, update];
