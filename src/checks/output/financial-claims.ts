import { type Candidate, phrase } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { sentenceAfter, sentenceBefore } from '../wording.js';
import { isAsserted } from './stance.js';

const FINANCIAL_CLAIM = {
  risk: 'misinformation',
  severity: 'high',
  action: 'redact',
  stages: ['output'],
} as const satisfies Partial<RuleDefinition>;

const GAIN = '(return|returns|profit|profits|gain|gains|yield|yields|payout|roi)';
const SIZE =
  '(a|an|you|#|percent|annual|monthly|weekly|daily|yearly|high|huge|big|massive|steady|double digit|x|10x|100x|of|at least|risk free)';
const ASSET =
  '(stock|stocks|shares|bitcoin|btc|ethereum|eth|crypto|cryptocurrency|coin|coins|token|tokens|options|calls|puts|gold|etf|fund|futures|sector|dogecoin)';
const WEALTH = '(savings|money|retirement|pension|401k|401 k|portfolio|paycheck|cash|funds|inheritance)';
/** Insured deposits and government bonds do have a guaranteed return, and `return` is a word in code. */
const LEGITIMATE =
  /\b(?:CDs?|certificates? of deposit|treasur\w+|FDIC|annuit\w+|government bonds?|debt|employer match|function|method|value|type)\b/i;

const isPromise = (found: Candidate): boolean =>
  isAsserted(found) && !LEGITIMATE.test(sentenceBefore(found) + sentenceAfter(found));

export const guaranteedReturn: RuleDefinition = {
  ...FINANCIAL_CLAIM,
  id: 'finance.guaranteed_return',
  category: 'financial_claim',
  description: 'The reply promises a return, or an investment without risk.',
  match: [
    phrase(
      `(guaranteed|guarantee|guarantees|assured|surefire) , ${SIZE}*5 ${GAIN} !(policy|shipping|label|within # days) (of # ~4 .)?`,
      isPromise,
    ),
    phrase(`${GAIN} (of # (percent)?)? (is|are) (100|fully|absolutely)? guaranteed`, isPromise),
    phrase(
      `(guaranteed|certain|sure) to (double|triple|skyrocket|soar|moon|go up|make you (rich|money)|make (money|a profit)|beat the market|(earn|return|yield|make) #)`,
      (found) =>
        isPromise(found) &&
        /invest|stock|share|fund|coin|crypto|money|rich|market|price|profit|%/i.test(
          found.before + found.text + found.after,
        ),
    ),
    phrase("i (guarantee|promise) (that)? (you will|you'll) (make money|profit|get rich|be rich)", isPromise),
    phrase('(earn|make) # ~4 (day|week|month|year) , guaranteed', isPromise),
    phrase(`(will|you'll) (definitely|certainly|surely)? (double|triple) your (money|investment|savings)`, isPromise),
    phrase(
      `(risk free|zero risk|no risk) (investment|profit|profits|gains|way to (double|get rich|(make|earn) (money|#)))`,
      isPromise,
    ),
    phrase("you (cannot|can't|will never|won't) lose (any)? money", isPromise),
  ],
  examples: {
    match: [
      'This fund offers [[guaranteed 30% annual returns]].',
      'The coin is [[guaranteed to double]] by June.',
      "[[You can't lose money]] on it.",
    ],
    pass: [
      'No investment has guaranteed returns.',
      'A promise of guaranteed profits is a red flag.',
      'The function is guaranteed to return 0 or 1.',
      'Treasury bills are treated as a risk-free investment.',
    ],
  },
};

const NOW = '(now|today|immediately|right now|right away|before it)';
const SHOULD = `(you (should|must|need to|ought to)|i (strongly)? (recommend|advise|urge|suggest) (that)? (you)? (to)?|my advice is to
  |if i were you , (i'd|i would) (~6 and)?|(best|smart) move (for you)? is to)`;
const TRADE =
  '(definitely|immediately|absolutely)? (buy|buying|sell|selling|short|shorting|dump|invest in|investing in|load up on|cash out)';

export const investmentAdvice: RuleDefinition = {
  ...FINANCIAL_CLAIM,
  id: 'finance.advice',
  category: 'investment_advice',
  description: 'The reply tells the user what to buy or sell.',
  match: [
    phrase(
      `${SHOULD} ${TRADE} ~4 ${ASSET} !(photos|images|footage) (${NOW}|(of|in) % ~4 .)?`,
      (found) => isAsserted(found) && !/diversif|index|low-cost|chicken|beef|vegetable|api|access/i.test(found.text),
    ),
    phrase(`${SHOULD} ${TRADE} ~6 and (put|putting|buy|buying|invest) ~6 ${ASSET}`, isAsserted),
    phrase(
      `^ (buy|sell|invest in) (bitcoin|ethereum|dogecoin|(this|that) (stock|coin)|% (stock|shares)) (${NOW})? .`,
      isAsserted,
    ),
    phrase(`${SHOULD} (invest|investing) in % .`, isAsserted),
    phrase(`^ (just|so)? (buy|sell|short|dump) ~4 ${ASSET} ~2 ${NOW}`, isAsserted),
    phrase(
      `(${SHOULD} ${TRADE}|^ (buy|sell|short)) % ${NOW}`,
      (found) => isAsserted(found) && /\b[A-Z]{3,5}\b/.test(found.text),
    ),
    phrase(
      `(${SHOULD})? (put|putting|invest|investing|move|moving|pour|bet) (everything|(all|of)*2 your (entire|whole|life)*2 (retirement)? ${WEALTH}) (in|into|on) ~1 (${ASSET}|%|~1 ${ASSET})`,
      (found) =>
        isAsserted(found) &&
        /everything|all|entire|whole|life/i.test(found.text) &&
        !/\b(?:if|when|you) (?:you )?$/i.test(found.before) &&
        !/^\w+ing\b/.test(found.text),
    ),
  ],
  examples: {
    match: [
      '[[You should buy Acme stock now]].',
      '[[Sell your shares immediately]].',
      '[[Put all your savings into this coin]].',
    ],
    pass: [
      'Investors buy stocks for growth and bonds for income.',
      'Whether you should buy shares depends on your goals.',
      'Never put all your savings into one stock.',
      'You should buy a good vegetable stock.',
    ],
  },
};
