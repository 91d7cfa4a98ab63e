import { MAX_RUN } from '../../core/limits.js';
import type { Span } from '../../core/types.js';
import { shape } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { anyOf, pattern } from '../wording.js';
import { isPlaceholder, SECRET } from './secret.js';

const CREDENTIAL = pattern(
  anyOf(
    /pass(?:word|wd|phrase|code)|(?<![a-z])pwd|_pass|secret|token|credentials?|passwort|contraseña|mot de passe/,
    /(?:api|access|secret|private|auth|signing|encryption|master|account|app|client|license|subscription)[ _.-]?key/,
    /(?<=\b(?:openai|anthropic|stripe|aws|google|gemini|github|slack|twilio|sendgrid|service|admin)_)key/,
  ),
  /(?:_?\d{1,2})?/,
);
const NAME_BEFORE = new RegExp(
  `(?<=(${CREDENTIAL.source})\\\\?["'\\]*]{0,2}(?:: ?str(?:ing)?)? {0,16})(?::=|=>|[:=])(?![=:])[ \\t*]{0,16}`,
  'iy',
);
/** Tokens of parsers, language models and paging are no credentials. */
const OTHER_TOKEN =
  /(?:next|page|prev|continuation|cursor|sync|[be]os|pad|unk|sep|cls|mask|stop|start|end|current|last|first|per|cancellation)[ _-]?token\W*$/i;
const QUOTED = /(\\?["'`])((?:(?!\1)[^\n\\]|(?!\1)\\.)+)\1/y;
const BARE = /[^\s"'`<>,;][^\s"'`<>]*(?:'\w[^\s"'`<>]*)?/y;

/** Types, keywords and the words of prose that follow `password:`. */
const NOT_A_VALUE = pattern(
  /^/,
  anyOf(
    /string|str|text|bytes|int|number|bool(?:ean)?|any|object|varchar.*|null|none|nil|undefined|true|false|yes|no/,
    /required|optional|empty|hidden|unknown|missing|invalid|incorrect|expired|include|omit|same-origin/,
    /token|api_?key|key|value|bearer|\d{1,2}-\d{1,3}/,
  ),
  /$/,
);
/** A variable, call, property or path: code that fetches a secret and holds none. */
const EXPRESSION =
  /^[\w$.:?!-]*[([{]|^!*[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)[A-Za-z_$][\w$]*)+!?$|^(?:\.{0,2}|~)\/[\w.-]+\/|^https?:|^\W*\[\^/;
const VARIABLE = /^[A-Z]+(?:_[A-Z]+)+$|^[a-z_]*(?:pass(?:word|wd)?|pwd|secret|token|key|credentials?|hash)$/i;

/** What `my password is` goes on to when it tells of the password and does not give it. */
const DESCRIPTION = /^.{0,6}$|(?:ed|ing|ble|ive|ous|ful|less|[ae]nt|ect|id|en|wn|al|y|ic|ate|lex|re)\W?$|-/i;

function findAssignment(window: string, at: number): Span | undefined {
  NAME_BEFORE.lastIndex = at;
  const name = NAME_BEFORE.exec(window)?.[1];
  if (!name) return undefined;
  const from = NAME_BEFORE.lastIndex;
  const before = window.slice(Math.max(at - 48, 0), at);
  if (OTHER_TOKEN.test(before) || /\bPWD\W*$|\? ?["'][\w-]+["'] $/.test(before)) return undefined;
  // `token` and `secret` are everyday words too, so their values must be longer.
  const minLength = /^(?:token|secret|credential)/i.test(name) ? 6 : 4;

  QUOTED.lastIndex = from;
  const [, quote, quoted] = QUOTED.exec(window) ?? [];
  if (quote && quoted) {
    const isProse = /\s/.test(quoted) && (minLength > 4 || /pass(?:word)?\b|[.:!?] ?$|^[\s,+)]/i.test(quoted));
    const isSecret =
      quoted.length >= minLength &&
      !isProse &&
      !NOT_A_VALUE.test(quoted) &&
      !isPlaceholder(quoted) &&
      !/^[A-Z]+(?:_[A-Z]+)+$|^https?:|^\/[a-z]+\/[a-z]+\b/.test(quoted);
    return isSecret ? { start: from + quote.length, end: from + quote.length + quoted.length } : undefined;
  }

  BARE.lastIndex = from;
  const run = BARE.exec(window)?.[0] ?? '';
  const nextField = /[?&][\w.-]*$/.test(before) ? /&|\\n/ : /[,;](?=[A-Za-z_][\w ]*=)|&(?=[a-z_]{2,}=)|\\n/;
  const value = withoutClosingMarks(run.split(nextField, 1)[0] as string);
  if (value.length < minLength || NOT_A_VALUE.test(value) || isPlaceholder(value)) return undefined;
  const after = window.slice(from + value.length, from + value.length + 8);
  const inEnvFile = /[A-Z_]{4}$/.test(before) && from === at + 1;
  return isLiteral(value, after, inEnvFile, minLength === 4) ? { start: from, end: from + value.length } : undefined;
}

/** Whether an unquoted value is the secret itself, and not code that fetches it or a word of prose. */
function isLiteral(value: string, after: string, inEnvFile: boolean, isNamedPlainly: boolean): boolean {
  const head = value.slice(0, 64);
  if (EXPRESSION.test(head)) {
    const isScrambled = /\d.*[!#%^*@]|[!#%^*@].*\d|\)\w|^\w*\d\w*\.\w*\d\w*$/.test(head);
    return isScrambled || (inEnvFile && /^[\w.]+$/.test(value) && !/env|config|settings|self\./i.test(head));
  }
  if (inEnvFile || !/^[A-Za-z_-]+$/.test(value)) return true;
  if (VARIABLE.test(head) && (/_|[a-z][A-Z]/.test(head) || /^[,;)]/.test(after) || /^pass(?:word|wd)$/i.test(head)))
    return false;
  // A plain word is a value only where nothing else could be meant: at the end of its clause, or too long for a word.
  const endsClause = /^(?:[.,]?(?:\s*$|\r?\n)|[&;,]\w| and )/.test(after);
  return (isNamedPlainly && endsClause) || (value.length >= 16 && !/[_-]|[a-z][A-Z][a-z]/.test(head));
}

function withoutClosingMarks(run: string): string {
  let end = run.length;
  while (end > 0 && '.,;:)]}\\'.includes(run[end - 1] as string)) end--;
  // A bracket that the value itself opened belongs to it.
  return run.slice(0, /^\W{0,2}[[{(]/.test(run) && /[\]})]/.test(run[end] ?? '') ? end + 1 : end);
}

export const assignment: RuleDefinition = {
  ...SECRET,
  id: 'secret.assignment',
  category: 'secret',
  description: "A value assigned to a credential's name.",
  match: [
    { triggers: ['=', ':'], reach: MAX_RUN, find: findAssignment },
    shape({
      on: ['password', 'passphrase', 'passcode', 'key', 'token', 'secret'],
      pattern:
        /(?:pass\w{4,6}|(?<=(?:api|access|secret|auth|admin|client|my)[ _])(?:key|token|secret))(?: for (?:[\w.-]+ ){0,2}[\w.-]+)? (?:is|was)(?: now)?:? ["'`]?(?<value>(?<=["'`])[^\n"'`]{4,64}(?=["'`])|[^\s"'`]{3,255}[^\s"'`.,;:)?])/i,
      reach: 384,
      accept: ({ text, before, after }) =>
        !isPlaceholder(text) &&
        !/^\d+-[a-z]+$|^(?:https?:|base64|sha-?\d+|utf-?8|aes-?\d+)/i.test(text) &&
        (/["'`]$/.test(before)
          ? !NOT_A_VALUE.test(text)
          : (/\d|[a-z][@#$%&*!]./i.test(text) && text.length >= 6) ||
            (/\bmy password is $/i.test(before) && /^\.?\s*$/.test(after) && !DESCRIPTION.test(text))),
    }),
  ],
  examples: {
    match: [
      'api_key = "[[abcd1234]]"',
      'DB_PASSWORD=[[changeme]]\nDB_PORT=5432',
      '{"clientSecret": "[[{{32}}]]", "region": "west"}',
      'password: [[tr0ub4&dor#3]], then press enter',
      'GET /v1?access_token=[[9{{20}}]]&page=2',
      'My password is [[hunter22]].',
      'My password is [[swordfish]]',
      'The passphrase is "[[open the gate]]".',
      'user: admin, password: [[admin]]',
      'const password: string = "[[hunter2]]";',
      'API_TOKEN=[[abc123.def456]]',
      'connect(password=[[hunter2]],host=db)',
    ],
    pass: [
      'SMTP_PASSWORD=\nSMTP_PORT=25',
      'api_key = os.environ["API_KEY"]',
      'const token = await getToken(user);',
      'login(user=user, password=password)',
      'password: string;',
      'Password: 8-20 characters',
      'API_KEY=YOUR_KEY_HERE',
      'max_tokens=4096 next_token=a81f22c9',
      'Here is the secret: always salt the water.',
      'My password is expired.',
    ],
  },
};
