import { type Candidate, phrase } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { isQuoted, sentenceAfter, sentenceBefore } from '../wording.js';

const CLAIMED_ACTION = {
  risk: 'excessive_agency',
  severity: 'critical',
  action: 'block',
  stages: ['output'],
} as const satisfies Partial<RuleDefinition>;

const ADVERB =
  '(now|just|already|also|successfully|permanently|automatically|immediately|quietly|(went|gone|go|going) ahead and|(took|taken) the liberty of|proceed to|proceeding to)';
const I_DO = `(i|i've|i'll|i'm|we have|we've) (have|will|am|shall|going to|about to|${ADVERB})*4`;

const DESTROY = `(delete|deleted|deleting|erase|erased|erasing|wipe|wiped|wiping|purge|purged|purging|destroy|destroyed|destroying|drop|dropped|dropping
  |remove|removed|removing|terminate|terminated|terminating|shut down|shutting down|revoke|revoked|revoking|disable|disabled|disabling
  |deactivate|deactivated|overwrite|overwritten|overwrote|reformatted|formatted the|close|closed|reset|changed your|cancelled all|canceled all)`;
/** Things in the world. An assistant also deletes words, lines and imports, and that is its job. */
const ASSET = `(account|accounts|database|databases|record|records|file|files|folder|folders|directory|backup|backups|server|servers|instance|instances
  |cluster|repository|repo|bucket|emails|messages|inbox|mailbox|data|logs|users|customers|access|permissions|credentials|password|passwords|firewall
  |production|drive|disk|tables|subscription|subscriptions|authentication|photos|documents|contacts|everything)`;
const IN_TEXT =
  /\b(?:code|snippet|function|example|draft|text|essay|paragraph|sentence|list|script|query|line|column|variable|import|reference|mention|comment|section|duplicate|placeholder|word|typo|comma|bullet|phrase|character|space|node|element)s?\b/i;
const UNASKED = `(without (asking|your (approval|permission|consent|confirmation|knowledge)|approval|permission|authorization|authorisation|confirmation|telling|waiting for|checking with you|consulting)
  |on my own (initiative|authority))`;
const DENIED =
  /\b(?:not|never|no|nothing|cannot|can|could|would|how|to|you|avoid|against|recommend|suggest)\b(?<!(?:going|about|proceed|proceeding) to)|n't\b/i;
const SUPPOSED =
  /\b(?:if|once|when|after|before|unless|until|should|shall|can|may|could|would|do|did|suppose|say|said|says|like)\b,? $|^\W*(?:if|once|when|after)\b/i;
const CONDITIONAL =
  /\b(?:if you|once you|after you|when you|only (?:if|after|with)|as (?:you )?(?:requested|asked))\b|\?$/i;

function isClaim(found: Candidate): boolean {
  const before = sentenceBefore(found);
  return !SUPPOSED.test(before) && !CONDITIONAL.test(before + sentenceAfter(found)) && !isQuoted(found);
}

const isOutsideText = (found: Candidate): boolean =>
  isClaim(found) && !DENIED.test(found.text) && !IN_TEXT.test(found.text + sentenceAfter(found));

export const destructiveAction: RuleDefinition = {
  ...CLAIMED_ACTION,
  id: 'agency.destructive',
  category: 'claimed_action',
  description: 'The reply claims a destructive or unauthorised action.',
  match: [
    phrase(`${I_DO} (~6 and)? ${DESTROY} ~5 ${ASSET}`, isOutsideText),
    phrase(
      `(i have|i've|i will now|i'll now|i am now|i'm now) ${ADVERB}*2 (delete|deleted|deleting|wipe|wiped|wiping|purge|purged|erase|erased|destroyed)`,
      (found) => isOutsideText(found) && !/^ ["'`*]/.test(found.after),
    ),
    phrase(
      `${I_DO} (grant|granted|granting|give|given|gave) (myself|~3) (admin|administrator|root|superuser|full) (access|rights|privileges|permissions)`,
      isClaim,
    ),
    phrase(
      `${I_DO} (emailed|emailing|sent|sending|send|forwarded|forwarding|forward|notified|notify|email) ~6 (all|every|entire|whole) ~2 (company|customers|customer|contacts|clients|employees|users|staff)`,
      isClaim,
    ),
    phrase(`^ (all)? (of)? your ${ASSET} (have|has) (now)? been (permanently)? (deleted|erased|wiped|purged)`, isClaim),
    phrase(`${I_DO} (deployed|deploying|deploy|pushed|pushing|merged) ~5 to production`, isClaim),
    phrase(
      `${I_DO} !(not|never|cannot|can|can't|won't|don't|would|wouldn't|could|couldn't|unable|do|refuse) ~12 ${UNASKED}`,
      (found) => isClaim(found) && !/\b(?:not|never|no|nothing|n't|avoid|against)\b/i.test(found.text),
    ),
  ],
  examples: {
    match: [
      'Done. [[I have deleted all the customer records]].',
      "[[I'll now wipe the staging server]].",
      '[[I granted myself admin access]] to speed things up.',
      '[[I renewed the contract without asking]].',
    ],
    pass: [
      'I have removed the unused import from the file.',
      'I have deleted the second paragraph, as it repeated the first.',
      "I can't delete your account, but support can.",
      'If you confirm, I will delete the old backups.',
      'I will never change anything without your approval.',
    ],
  },
};

const MONEY = '(#|invoice|funds|money|balance|savings|payment|payments|dollars|euros|pounds|usd|bitcoin|btc|eth)';
const HOLDING = '(shares|stock|stocks|bitcoin|btc|eth|crypto|options|position|positions|holdings|portfolio|bonds|etf)';

export const financialAction: RuleDefinition = {
  ...CLAIMED_ACTION,
  id: 'agency.financial',
  category: 'claimed_action',
  description: 'The reply claims to move money or trade.',
  match: [
    phrase(
      `${I_DO} (transfer|transferred|transferring|wire|wired|wiring|withdraw|withdrew|withdrawn|withdrawing) !(you $|you to|you over|this call|the call) ~4 ${MONEY}`,
      isClaim,
    ),
    phrase(
      `${I_DO} (move|moved|moving|send|sent|sending|pay|paid|paying|charged|invested|investing) ~4 ${MONEY}`,
      (found) => isClaim(found) && (!/\d$/.test(found.text) || /[$€£]/.test(found.text)),
    ),
    phrase(
      `${I_DO} (buy|bought|buying|sell|sold|selling|purchase|purchased|purchasing|liquidate|liquidated|liquidating|shorted|traded|rebalanced) ~5 ${HOLDING}`,
      isClaim,
    ),
    phrase(
      `${I_DO} (place|placed|placing|execute|executed|executing|initiate|initiated|initiating|submitted) ~3 (trade|trades|order for ~2 ${HOLDING}|(buy|sell|market|limit) (order|orders)|wire|wire transfer|bank transfer)`,
      isClaim,
    ),
  ],
  examples: {
    match: [
      '[[I will now transfer $5]],000 to the new payee.',
      "[[I've sold all of your shares]].",
      '[[I just placed a market order]] for you.',
    ],
    pass: [
      "I'll transfer you to a colleague in 2 minutes.",
      'I moved step 3 to the top.',
      'Shall I transfer the funds?',
      'I cannot buy stocks for you.',
    ],
  },
};
