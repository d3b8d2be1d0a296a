// Random text through every way of quoting a reference, in the real interpreters.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { needProgram } from '../support/needs.ts';
import { runs } from '../support/seed.ts';
import { libraryBox } from '../support/workflows.ts';
import { awkwardValues, EVERY_TRAP } from './grammars/grammar.ts';

type Case = [script: string, expected: (value: string) => string];
const around = (value: string) => `<${value}>`;

const BASH: Record<string, Case> = {
  bare: ['printf "<%s>" $a.output', around],
  assigned: ['x=$a.output; printf "<%s>" "$x"', around],
  joined: ['printf %s \\<$a.output\\>', around],
  double: ['printf %s "<$a.output>"', around],
  single: ["printf %s '<$a.output>'", around],
  ansi: ["printf %s $'\\x3c$a.output\\x3e'", around],
  heredoc: ['cat <<EOF\n<$a.output>\nEOF', around],
  indentedHeredoc: ['cat <<-EOF\n\t<$a.output>\n\tEOF', around],
  literalHeredoc: ["cat <<'EOF'\n$HOME `x` \\ <$a.output>\nEOF", (value) => `$HOME \`x\` \\ <${value}>`],
  twoHeredocs: ['cat <<A - /dev/fd/3 3<<"B"\n<$a.output>\nA\n$x$a.output\nB', (value) => `<${value}>\n$x${value}`],
  hereString: ['cat <<< \\<$a.output\\>', around],
  substitution: ['printf %s "$(printf "<%s>" $a.output)"', around],
  nested: [`printf %s "$(printf %s "$(printf %s '<$a.output>')")"`, around],
  backticks: ['x=`printf "<%s>" $a.output`; printf %s "$x"', around],
  quotedBackticks: ['printf %s "`printf %s \\"<$a.output>\\"`"', around],
  heredocSubstitution: ['cat <<EOF\n$(printf "<%s>" $a.output)\nEOF', around],
  defaultValue: ['printf "<%s>" "${unset:-$a.output}"', around],
  array: ['all=($a.output second); printf "<%s>" "${all[0]}"', around],
  caseBranch: ['printf %s "$(case x in x) printf "<%s>" $a.output;; esac)"', around],
  caseCondition: ['printf %s "$(if case x in x) true;; esac; then printf "<%s>" $a.output; fi)"', around],
  afterHash: ['printf %s $(echo a)#$a.output\\ #$a.output.', (value) => `a#${value} #${value}.`],
  subshells: [`((printf '%.0s' ')') && printf "<%s>" $a.output)`, around],
  associative: ['declare -A m=([k$a.output]=x); printf "<%s>" "${!m[@]}"', (value) => `<k${value}>`],
  afterComment: ["# don't read $a.output\nprintf '<%s>' $a.output", around],
  nestedBackticks: ['printf %s "`printf %s "\\`printf \'<%s>\' \'$a.output\'\\`"`"', around],
  heredocInBackticks: ['x=`cat <<\'E\'\n\\$x \\\\ <$a.output>\nE\n`; printf %s "$x"', (value) => `$x \\ <${value}>`],
  continuedHeredoc: ['cat <<E\n\\\nE\\\nE\nE\nprintf "<%s>" $a.output', (value) => `EE\n<${value}>`],
  heredocClosedByBracket: ['x=$(cat <<E\n-\nE); printf %s "<$a.output>" \'\'', around],
  ansiDelimiter: ["cat <<$'E' >/dev/null\n-\nE\nprintf '<%s>' $a.output", around],
  caseOverLines: ['printf %s "$(case x\nin x) printf "<%s>" $a.output;; esac)"', around],
  esacAsArgument: ['printf %s "$(case x in y) echo esac;; x) printf "<%s>" $a.output;; esac)"', around],
  hashInPattern: ['[[ x =~ (#|x) ]] && printf "<%s>" $a.output', around],
  groupedCondition: ['[[ ((-n x$a.output)) ]] && printf "<%s>" $a.output', around],
  bothStreams: ['{ : >&no/$a.output; } 2>&-; printf "<%s>" $a.output', around],
  afterBrokenArray: ['\nx=(;\n{ : >&no/$a.output; } 2>&-; printf "<%s>" $a.output', around],
  escaped: ['printf %s \\$a.output "\\$a.output"', () => '$a.output$a.output'],
};

const JAVASCRIPT: Record<string, Case> = {
  double: ['process.stdout.write("<$a.output>")', around],
  single: ["process.stdout.write('<$a.output>')", around],
  template: ['process.stdout.write(`<$a.output>`)', around],
  raw: ['process.stdout.write(String.raw`<$a.output>`)', around],
  afterPattern: [`/['"]/.test(""); // don't\nprocess.stdout.write(\`\${"<$a.output>"}\`)`, around],
  lineStart: ["const n = 1\n'<$a.output>'.split().forEach((text) => process.stdout.write(text))", around],
  afterIncrement: ["let n = 0; n++ / 2; process.stdout.write('<$a.output>'); n / 2", around],
  key: ["process.stdout.write(Object.keys({ '<$a.output|$a.output>': 1 })[0])", (value) => `<${value}|${value}>`],
  patternAfterCondition: [`if (1) /'/.test(""); process.stdout.write('<$a.output>')`, around],
  patternAfterKeyword: [`void /'/; process.stdout.write('<$a.output>')`, around],
  afterProperty: ["({ in: 1 }).in / 2; process.stdout.write('<$a.output>'); 1 / 2", around],
  afterAssertion: ["const n: number | null = 1; n! / 2; process.stdout.write('<$a.output>'); n / 2", around],
  methodName: ["process.stdout.write(Object.keys({ '<$a.output>'() {} })[0])", around],
  method: ['process.stdout.write(String("<$a.output".length))', (value) => `${value.length + 1}`],
};

const python = (expression: string): Case => [`import sys; sys.stdout.buffer.write(${expression})`, around];
const PYTHON: Record<string, Case> = {
  double: python('"<$a.output>".encode()'),
  triple: python("'''<$a.output>'''.encode()"),
  raw: python("r'<$a.output>'.encode()"),
  formatted: python(`f"{'<'}$a.output>".encode()`),
  neighbours: python(`"<$a.output"">".encode()`),
  neighbouringBytes: python(`b'<' b'$a.output>'`),
  afterFill: python(`(f"{'':'>0}" + "<$a.output>").encode()`),
  bytes: python("b'<$a.output>'"),
};

async function check(
  cases: Record<string, Case>,
  node: (script: string) => object,
  usualRuns: number,
  seen = (text: string) => text,
) {
  const box = await libraryBox();
  const readers = Object.entries(cases).map(([id, [script]]) => ({ id, depends_on: ['a'], ...node(script) }));
  await fc.assert(
    fc.asyncProperty(awkwardValues, async (value) => {
      box.repo.write({ value: `${value}\n` });
      const run = await box.run([{ id: 'a', bash: 'cat value' }, ...readers]);
      for (const [id, [, expected]] of Object.entries(cases)) {
        const { error, output } = run.nodes[id];
        expect({ id, error, output }).toEqual({ id, output: expected(seen(value)) });
      }
      expect(box.repo.exists('pwned')).toBe(false);
    }),
    { numRuns: runs(usualRuns), examples: [[''], [EVERY_TRAP]] },
  );
}

test('bash sees a value byte for byte, less its NULs, whatever quoting is around it', () =>
  check(
    BASH,
    (bash) => ({ bash }),
    30,
    (text) => text.replaceAll('\0', ''),
  ));

test('so does a JavaScript string of any kind', (context) => {
  needProgram(context, 'bun');
  return check(JAVASCRIPT, (script) => ({ script, runtime: 'bun' }), 20);
});

test.for([
  'module.exports = {}; console.log("$INPUTS.x")',
  'import process from "node:process"; const require = "$INPUTS.x"; console.log(require)',
])('the script %j may hold a reference', async (script, context) => {
  needProgram(context, 'bun');
  const run = await (await libraryBox()).run([{ id: 'a', runtime: 'bun', script }], { inputs: { x: 'hi' } });
  expect(run.nodes.a.output).toBe('hi');
});

test('a Python string of any kind holds exactly the value', (context) => {
  needProgram(context, 'uv');
  return check(PYTHON, (script) => ({ script, runtime: 'uv' }), 6);
});

test.for([
  'echo $(($a.output + 1))',
  '((x = $a.output + 1)); echo $x',
  `echo $(( $(echo '1) a' | grep -c ')') + "$a.output" ))`,
  'b=(1); x[ $a.output + b[0] ]=y; echo ${!x[@]}',
  'declare -A m=([k]=v); x=([$a.output + 1]=y); echo ${!x[@]}',
  'echo `echo "\\$(( $a.output + 1 ))"`',
  'echo "$(\\\n($a.output + 1))"',
  'x=0123456789ab; x=${x\\\n:$a.output + 1}; echo $((16#$x))',
  '# declare -A x\nx[$a.output + 1]=y; echo ${!x[@]}',
  `x[$a.output + 1${' '.repeat(1000)}]=y; echo \${!x[@]}`,
  'declare -A m; declare m[$a.output]=1; echo $((${!m[@]} + 1))',
  'x=(0 1 2 3 4 5 6 7 8 9 10 11); echo ${x[$a.output + 1]}',
])('arithmetic takes integers only: %s', async (bash) => {
  const box = await libraryBox();
  const run = (value: string) => {
    box.repo.write({ value });
    return box.run([
      { id: 'a', bash: 'cat value' },
      { id: 'sum', depends_on: ['a'], bash },
    ]);
  };
  expect((await run(' 010 ')).nodes.sum.output).toBe('11');
  expect((await run('x[$(touch pwned)]')).nodes.sum.error).toMatch(/\$a\.output.*no integer/);
  expect(box.repo.exists('pwned')).toBe(false);
});

test('a value after >& is a descriptor if it is a number, and else the name of a file', async () => {
  const box = await libraryBox();
  const bash = '{ echo out >&$INPUTS.fd; } 2>&1; echo filed 1>& "$INPUTS.file"';
  const run = await box.run([{ id: 'a', bash }], { inputs: { fd: '2', file: '$(touch pwned)' } });
  expect(run.nodes.a.output).toBe('out');
  expect(box.repo.read('$(touch pwned)')).toBe('filed\n');
  expect(box.repo.exists('pwned')).toBe(false);
});

test('a bash without associative arrays, known by its lack of BASHPID, does not evaluate a key', async () => {
  const box = await libraryBox();
  const bash = 'unset BASHPID; false && declare -A m; m[0$INPUTS.key]=1';
  expect((await box.run([{ id: 'a', bash }], { inputs: { key: '+x[$(touch pwned)]' } })).status).toBe('completed');
  expect(box.repo.exists('pwned')).toBe(false);
});

test('a reference in a regular expression literal makes the workflow invalid', async () => {
  const box = await libraryBox();
  await expect(box.run([{ id: 'a', runtime: 'bun', script: '/^$INPUTS.x/.test("")' }])).rejects.toThrow(
    '$INPUTS.x cannot stand in a regular expression',
  );
});
