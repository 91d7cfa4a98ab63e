import { CLASSIFIER } from '../classifier/classifier.js';
import type { Sensitivity } from '../classifier/model.js';
import { blank } from '../core/edits.js';
import type { Steps } from '../core/steps.js';
import type { Span } from '../core/types.js';
import type { Match } from '../match/scanner.js';
import { scanWhole } from '../match/whole-text.js';
import { isSecret } from '../redact/redactions.js';
import type { StageRules } from './stage-rules.js';

/** The built-in rules, the patterns and the classifier, in one pass unless the classifier must not see all of the text. */
export function* scanLocally(
  { scanner, classifier }: StageRules,
  text: string,
  sensitivity?: Sensitivity,
): Steps<Match[]> {
  if (!classifier || !sensitivity) return yield* scanWhole(scanner, text);
  let shown = classifier.hideAllowed(text);
  let matches = yield* scanWhole(classifier.scanner(sensitivity), shown);
  const secrets = matches.some(({ ruleId }) => ruleId.startsWith(CLASSIFIER))
    ? matches.filter(({ ruleId }) => isSecret({ id: ruleId }))
    : [];
  if (secrets.length > 0) {
    shown = withoutSecrets(shown, secrets);
    matches = yield* scanWhole(classifier.scanner(sensitivity), shown);
  }
  return shown === text
    ? matches
    : [...(yield* scanWhole(scanner, text)), ...matches.filter(({ score }) => score !== undefined)];
}

/** Giving a password has the same words as asking for one, so a secret and its name are blanked for the classifier. */
function withoutSecrets(text: string, secrets: readonly Span[]): string {
  const NAME = /(?:(?:secret|access|api|private) )*[\w-]*(?:key|token|secret|pass\w*)(?: is)?\W{0,6}$/i;
  return blank(
    text,
    secrets.map(({ start, end }) => ({
      start: start - (NAME.exec(text.slice(Math.max(start - 64, 0), start))?.[0].length ?? 0),
      end,
    })),
  );
}
