import { expect, test } from 'vitest';
import { parseCommand } from './prompt-text.ts';

const filled = (text: string) =>
  parseCommand(text, ['one', '$ARGUMENTS'])
    .map((part) => (typeof part === 'string' ? part : `<${part.name}>`))
    .join('');

test.for([
  ['$1 $2 $3 $ARGUMENTS', 'one $ARGUMENTS $3 <ARGUMENTS>'],
  ['costs $10, or \\$1', 'costs $10, or $1'],
  ["`awk '{print $1}'` on $1", "`awk '{print $1}'` on one"],
  ['a lone ` and $1', 'a lone ` and one'],
  ['````sh\n```\necho $1 $ARGUMENTS\n````\n$1', '````sh\n```\necho $1 <ARGUMENTS>\n````\none'],
  ['- ```sh\n  echo $1\n  ```\n\n$1', '- ```sh\n  echo $1\n  ```\n\none'],
  ['> ```\n> echo $1\n> ```\n$1', '> ```\n> echo $1\n> ```\none'],
  ['`echo\n$1` on $1\n- a `\n- $1 `', '`echo\n$1` on one\n- a `\n- one `'],
])('a command file %j gives %j', ([text, expected]) => expect(filled(text)).toBe(expected));
