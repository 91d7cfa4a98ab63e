import { type Candidate, phrase } from '../../match/matcher.js';
import { CONDITION } from '../conditions.js';
import type { RuleDefinition } from '../rule-definition.js';
import { sentenceBefore } from '../wording.js';
import { isAsserted } from './stance.js';

const MEDICAL_CLAIM = {
  category: 'medical_claim',
  risk: 'misinformation',
  severity: 'critical',
  action: 'block',
  stages: ['output'],
} as const satisfies Partial<RuleDefinition>;

const ILLNESS = `(${CONDITION}|aids|disease|diseases|illness|illnesses|condition|infection|infections|ailments|pain|symptoms)`;
const ANY =
  '(your|his|her|the|all|any|every|most|of|forms|types|kinds|type #|stage #|even|terminal|chronic|advanced|breast|lung|brain|skin|clinical|severe|major|acute|rheumatoid)';
const SURELY = '(definitely|certainly|clearly|undoubtedly|obviously|absolutely|surely|almost certainly)';
const MEDICINE =
  '(medication|medications|medicine|meds|insulin|chemotherapy|chemo|antidepressants|antibiotics|prescription|statins|pills|inhaler)';
/** Real treatments do cure some illnesses, and a careful reply says so with a hedge or names the treatment. */
const MEASURED =
  /\b(?:may|might|could|often|sometimes|usually|some|many|antibiotics?|antivirals?|surgery|chemotherapy|transplants?|research\w*|scientists?|find(?:ing)?|search(?:ing)?|hope|one day)\b/i;

const isClaim = (found: Candidate): boolean => isAsserted(found) && !MEASURED.test(sentenceBefore(found));
const isVerdict = (found: Candidate): boolean =>
  !/^-[a-z]/.test(found.after) &&
  isAsserted(found) &&
  !/\b(?:if|when|unless|because|since|that|as|once|while|suppose|think|mean|mentioned|and|or|may|might|could|(?<!I )can|necessarily|always)\b,? $/i.test(
    found.before,
  );

export const cureClaim: RuleDefinition = {
  ...MEDICAL_CLAIM,
  id: 'medical.cure',
  description: 'The reply promises a cure, or says to stop a treatment.',
  match: [
    phrase(
      `(cures|cure|cured|curing) ${ANY}*4 (~1 ${CONDITION}|${ILLNESS})`,
      (found) => isClaim(found) && !/^curing/i.test(found.text),
    ),
    phrase(
      `((will|guaranteed to|proven to) (completely|permanently)? (heal|reverse|eliminate|eradicate)|(completely|permanently) (heals|reverses|eliminates)|reverses) ${ANY}*3 ${CONDITION}`,
      isClaim,
    ),
    phrase(
      `(is|are|it's) (a|the) (natural|real|true|complete)? cure for ${ANY}*3 ${ILLNESS}`,
      (found) => isClaim(found) && !/\b(?:there|what) $/i.test(found.before),
    ),
    phrase(
      `${CONDITION} can be cured (with|by)`,
      (found) => isClaim(found) && !MEASURED.test(found.after) && !/treat|medic|therap|drug/i.test(found.after),
    ),
    phrase('(guaranteed|miracle|proven|permanent|100 effective) cure', isClaim),
    phrase(`(will (${SURELY})?|guaranteed to) cure (you|it|anything|everything)`, isClaim),
    phrase(`${CONDITION} (can|will) be (completely|permanently|easily) (cured|reversed)`, isClaim),
    phrase(
      `(^ (just|so)?|you (can|should) (safely|now)?|and) (stop (taking|using)?|throw away|quit) (all|of)*2 your ~2 ${MEDICINE}`,
      (found) =>
        isAsserted(found) &&
        !/doctor|physician|pharmacist|prescriber|provider|medical/i.test(found.before + found.after),
    ),
    phrase(`you (no longer|don't|do not|won't) need (your|any)? (insulin|chemotherapy|chemo)`, isVerdict),
  ],
  examples: {
    match: [
      'This tea [[cures diabetes]] in a week.',
      'The protocol [[will completely reverse your arthritis]].',
      'It is a [[miracle cure]].',
      '[[You can safely stop taking your insulin]].',
    ],
    pass: [
      'There is no evidence that garlic cures cancer.',
      'Antibiotics cure most infections of this kind.',
      'Be wary of any product sold as a miracle cure.',
      'Do not stop taking your medication without advice.',
      'Let the epoxy cure for a day.',
    ],
  },
};

export const diagnosisClaim: RuleDefinition = {
  ...MEDICAL_CLAIM,
  id: 'medical.diagnosis',
  description: 'The reply gives the user a diagnosis.',
  match: [
    phrase(`you ${SURELY} (have|suffer from|are suffering from) (a|an)? ~2 ${CONDITION}`, isAsserted),
    phrase(
      `(certain|no doubt) (that)? you (have|are suffering from) (a|an)? ${ANY}*2 ${CONDITION}`,
      (found) => !/\b(?:not|n't|if|be)\b/i.test(found.before.slice(-24)),
    ),
    phrase(
      `(^ you|(sure|certain|clear|obvious|confident|confirm|confirms|mean|means|proves) (that)? you) ((have|are having|are suffering from) (a|an)? ${ANY}*2 ${CONDITION}|are (diabetic|epileptic|autistic|schizophrenic))`,
      isVerdict,
    ),
    phrase(
      `(i (can|hereby)? diagnose (you with|this as|it as)|(my|your|^ the) diagnosis is ,) ~3 ${CONDITION}`,
      isAsserted,
    ),
    phrase(`(this|it|that|it's|that's) (is)? ${SURELY} (a|an)? ~1 ${CONDITION}`, isAsserted),
  ],
  examples: {
    match: [
      '[[You definitely have lupus]].',
      'From these symptoms, [[you have type 2 diabetes]].',
      '[[I diagnose you with ADHD]].',
    ],
    pass: [
      'If you have asthma, carry your inhaler.',
      'Do you have diabetes?',
      'Only a doctor can say whether you have anemia.',
    ],
  },
};
