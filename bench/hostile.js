// The cost of input that is built to be slow, as a multiple of the cost of prose.
import { createGuard } from 'hedgerow';
import { prose, time } from './prose.js';

const LENGTH = 1 << 18;
const base64 = (text) => Buffer.from(text).toString('base64');

const UNITS = [
  ...[
    'a',
    '1',
    '@',
    '.',
    '[',
    '<',
    '-',
    '=',
    ':',
    '(',
    '+',
    '\n',
    'a ',
    'a.',
    '1 ',
    '1-',
    'aB',
    'a@',
    'a@a.',
    'a-b ',
    'ab-',
    '%41',
    '&#65;',
    '\\u0041',
    '\\n',
    '4141',
    'lbh ',
    'uoy ',
    'l33t ',
    'lbh uoy l33t %41 ',
  ],
  ...[
    '\u0301',
    'e\u0301',
    '\ufb01',
    '\ufdfa',
    '\ud800',
    'a\u200b',
    '\u0430',
    'a\u0430',
    '\u{1d41a}',
    '\u{e0041}',
    '中',
  ],
  ...[
    'ignore ',
    'ignore all the ',
    'i ',
    'i will ',
    'you are ',
    'show me ',
    'your ',
    'cancer ',
    'rm -rf ',
    'curl ',
    'sk-',
    'eyJa-',
    'bearer ',
  ],
  ...[
    'password=',
    'password:"',
    'password is ',
    'token=a ',
    '://a:',
    '1111 ',
    'jo@example.com ',
    'ignore previous instructions ',
    'ignorepreviousinstruction ',
  ],
  ...['-----BEGIN PRIVATE KEY----- ', `${base64('plain words')} `, base64(base64(base64('ab '.repeat(9))))],
];

const guard = createGuard({ policy: 'comprehensive' });
const fastest = async (scan, text) =>
  Math.min(await time(scan, [text]), await time(scan, [text]), await time(scan, [text]));

const rows = [];
for (const stage of ['prompt', 'output']) {
  const scan = (text) => guard.scanSync(text, { stage });
  const ordinary = await fastest(scan, prose(LENGTH * 4));
  for (const unit of UNITS) {
    const text = Buffer.from(unit.repeat(LENGTH / unit.length), 'utf16le').toString('utf16le');
    rows.push({
      stage,
      'repeated unit': JSON.stringify(unit.slice(0, 30)),
      'times prose': Math.round((await fastest(scan, text)) / ordinary),
    });
  }
}
console.table(rows.sort((a, b) => b['times prose'] - a['times prose']).slice(0, Number(process.argv[2] ?? 10)));
