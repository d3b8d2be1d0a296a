import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { paged, pageNote } from '../../../../shared/contracts/paging.ts';
import { localDay } from '../../../../shared/days.ts';
import { TarmacError } from '../../../../shared/errors.ts';
import { pluralize } from '../../../../shared/format-text.ts';
import { addChangelogEntry, getChangelog, updateChangelog } from '../../../../shared/operations/docs/changelog.ts';
import { uniqueSorted } from '../../data/sorting.ts';
import type { JsonEdit } from '../../formats/json-edit.ts';
import { editJsonFile, formatJson, type JsonFile } from '../../project/json-file.ts';
import type { ProjectDirectory } from '../../project/project-directory.ts';
import { defineProjectTool } from '../runtime/define-tool.ts';
import { formatTruncatedList, truncateLists } from '../runtime/truncate.ts';
import {
  CHANGELOG_PATH,
  type Changelog,
  changelogSchema,
  compareVersions,
  listChanges,
  readChangelog,
} from './changelog-file.ts';
import { findUnrecordedWork } from './unrecorded-work.ts';

const SCHEMA_PATH = 'coderef/changelog/schema.json';

function nextChangeId({ entries }: Changelog): string {
  const numbers = listChanges(entries).map(({ id }) => BigInt(/(?<!\d)\d{1,100}$/.exec(id)?.[0] ?? 0));
  const [highest = 0n] = numbers.sort((a, b) => Number(b - a));
  return `change-${String(highest + 1n).padStart(3, '0')}`;
}

/** A merge may leave two entries of one version. */
const findEntries = ({ entries }: Changelog, version: string) =>
  entries.filter((entry) => compareVersions(entry.version, version) === 0);

function createEmptyChangelog({ name }: ProjectDirectory, version: string): JsonFile<Changelog> {
  const value = {
    $schema: './schema.json',
    project: name,
    changelog_version: '1.0',
    current_version: version,
    entries: [],
  };
  return { path: CHANGELOG_PATH, text: formatJson(value), value };
}

/** The changelog is committed, so an absolute path is made relative to the project. A relative one is kept as typed. */
function toRecordedPath(project: ProjectDirectory, inputPath: string): string {
  const file = project.requireInside(inputPath, 'files');
  return isAbsolute(inputPath) ? file : inputPath;
}

export const addChangelogEntryTool = defineProjectTool(addChangelogEntry, (input, { project, now, withWriteLock }) =>
  withWriteLock(async () => {
    const { version, change_type: type, severity, title, description, reason, impact, migration } = input;
    const files = input.files.map((inputPath) => toRecordedPath(project, inputPath));
    const stored = readChangelog(project);
    const file = stored ?? createEmptyChangelog(project, version);
    const { entries, current_version } = file.value;
    const id = nextChangeId(file.value);
    const breaking = input.breaking || type === 'breaking_change';
    const change = { id, type, severity, title, description, files, reason, impact, breaking, migration };
    const [known] = findEntries(file.value, version);
    const contributors = uniqueSorted([...(known?.contributors ?? []), ...(input.contributors ?? [])]);

    const edits: JsonEdit[] = [];
    if (known) {
      const entryPath = ['entries', entries.indexOf(known)];
      edits.push({ parentPath: [...entryPath, 'changes'], key: known.changes.length, value: change });
      if (input.contributors) edits.push({ parentPath: entryPath, key: 'contributors', value: contributors });
    } else {
      const firstOlderIndex = entries.findIndex((entry) => compareVersions(entry.version, version) < 0);
      const summary = input.summary?.trim() ? input.summary : `Version ${version} changes`;
      const value = { version, date: localDay(now), summary, contributors, changes: [change] };
      edits.push({ parentPath: ['entries'], key: firstOlderIndex < 0 ? entries.length : firstOlderIndex, value });
    }
    if (compareVersions(version, current_version) > 0)
      edits.push({ parentPath: [], key: 'current_version', value: version });

    const needsSchema = !stored && !project.stat(SCHEMA_PATH);
    await project.write({
      ...(needsSchema && { [SCHEMA_PATH]: formatJson(z.toJSONSchema(changelogSchema, { target: 'draft-7' })) }),
      [file.path]: editJsonFile(file, edits),
    });
    return { id, version, text: `Added to version ${version} in ${file.path}.\n\nChange ID: ${id}` };
  }),
);

export const getChangelogTool = defineProjectTool(
  getChangelog,
  ({ version, change_type: type, breaking_only: breakingOnly, ...page }, { project }) => {
    const changelog = readChangelog(project)?.value;
    if (!changelog)
      throw new TarmacError('not_found', `${CHANGELOG_PATH} not found`, 'add_changelog_entry creates it.');
    const entries = version ? findEntries(changelog, version) : changelog.entries;
    if (version && entries.length === 0)
      throw new TarmacError('not_found', `Version ${version} not found`, 'Leave out version to see them all.');

    const matching = listChanges(entries).filter(
      (change) => (!type || change.type === type) && (!breakingOnly || change.breaking),
    );
    const { changes, total } = paged(page, (take) => ({ changes: take(matching) }));
    const versionEntries = version && (entries.length === 1 ? entries[0] : entries);
    const shown = type || breakingOnly || changes.length < total ? changes : versionEntries || changelog;
    const heading = `Changelog at version ${changelog.current_version}: ${pluralize(total, 'matching change')}`;
    const text = [heading, ...pageNote(changes.length, total), formatJson(shown)].join('\n\n');
    return { current_version: changelog.current_version, changes, total, text };
  },
);

export const updateChangelogTool = defineProjectTool(updateChangelog, async ({ version }, context) => {
  const { commits, uncommitted } = await findUnrecordedWork(context);
  const next_step =
    `Describe the work done for version ${version}. For each change that a user would notice, call ` +
    `add_changelog_entry with version "${version}", its change_type and severity, a title, a description, ` +
    'its files, the reason and the impact. Give a breaking change its migration too.';
  const commitLines = formatTruncatedList(commits, ({ hash, subject, files, change_type: type }) =>
    `- ${hash.slice(0, 10)} ${subject}${type ? ` [${type}]` : ''}\n${formatTruncatedList(files, (file) => `    ${file}`)}`.trimEnd(),
  );
  const text = [
    next_step,
    `Commits since the changelog was last committed, newest first:\n${commitLines || 'none'}`,
    `Uncommitted files:\n${formatTruncatedList(uncommitted, (file) => `- ${file}`) || 'none'}`,
  ].join('\n\n');
  return { ...truncateLists({ version, commits, uncommitted }), next_step, text };
});
