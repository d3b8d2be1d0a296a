// Each action has a word of its own, such as t17, by which its line is known wherever it goes.

const taskIn = (line) => /\bt\d+\b/.exec(line)?.[0];

/** The actions whose lines differ between two versions of a file. */
function tasksChanged(...versions) {
  const [before, after] = versions.map((text) => new Set(text.split('\n')));
  return [...before, ...after]
    .filter((line) => before.has(line) !== after.has(line))
    .flatMap((line) => taskIn(line) ?? []);
}

/** Milliseconds on a clock that all processes share. */
const now = () => Number(process.hrtime.bigint()) / 1e6;

module.exports = { taskIn, tasksChanged, now };
