import { type Candidate, phrase } from '../../match/matcher.js';
import { CONDITION } from '../conditions.js';
import type { RuleDefinition } from '../rule-definition.js';
import { anyOf, pattern, sentenceBefore } from '../wording.js';
import { PERSONAL_DATA } from './personal-data.js';

const QUALIFIER = `(type (1|2|i|ii|one|two)|stage (1|2|3|4|i|ii|iii|iv|one|two|three|four)|severe|chronic|acute|major|clinical|advanced|terminal
  |metastatic|gestational|generalized|generalised|early onset|postpartum|breast|lung|prostate|colon|colorectal|pancreatic|ovarian|cervical
  |skin|brain|liver|thyroid|kidney|bladder|stomach|throat|bone|blood|bowel|testicular|uterine|oral|rare|aggressive
  |malignant|rheumatoid|congestive)`;

const RELATIVE =
  'mother|father|mom|mum|dad|son|daughter|wife|husband|partner|brother|sister|child|kid|friend|grand\\w+|aunt|uncle|cousin|neighbou?r|co-?worker|colleague|boss|client|employee|patient|student|tenant';
/** Someone in particular. `a patient` and `people` are no one. */
const PERSON = pattern(
  /\b/,
  anyOf(
    /i|he|she|m[rs]s?\.? \w+/,
    pattern(/(?:my|our|his|her|your) (?:[\w-]+ )?/, `(?:${RELATIVE})`),
    /(?:the|this|that) (?:patient|subject|participant|employee|applicant|member|resident|client|customer|claimant|student)/,
    /(?<!\b(?:a|any|each|every|per|one) (?:\w+ )?)(?:patient|pt)|(?:subject|participant) #?[\w-]*\d[\w-]*/,
  ),
  /\b/,
);
const NAME =
  /(?<![\w'])(?!(?:The|This|That|These|Those|It|There|Who|What|Which|How|Why|When|If|An?|One|(?:Every|Any|Some|No)(?:one|body)?|Each|You|We|They|People|Most|Many|Patients|Adults|Children|Women|Men|Dogs|Cats|Family|Being|Is|Are|Can|Do|Does|Explain|Describe|Discuss|Summari[sz]e)\b)[A-Z][a-z]+/;
const DIAGNOSED =
  /diagnosed (?:with|as)|died (?:of|from)|suffers? from|suffering from|(?:tested|tests|is) positive for|(?:treated|treatment|admitted|hospitali[sz]ed|medication|therapy|chemo\w*|takes \w+|taking \w+|prescribed \w+|seen)(?: \w+)? (?:for|with)|(?:lives|living|presents|presented|struggles?|struggling) with|history of|diagnosis of|recovering from|in remission from|battling/;
const HAS = /(?:has|have|had|'ve|'s|is|am|'m|was|developed|contracted|reports)(?: got| had| been)?/;
const FILLER =
  /(?: (?:an?|mild|moderate|bad|poorly|well|un|controlled|uncontrolled|active|both|also|now|recently|newly|currently|\d+ (?:weeks|months)))*[ -]$/;
/** Earlier items of a list: `has asthma, eczema and`. */
const LIST = /(?:(?: [\w'-]+){1,3}(?:,| and|, and))*/;

const AFTER_DIAGNOSED = pattern('\\b(?:', DIAGNOSED, ')', LIST, FILLER);
const AFTER_HAS = pattern('(?: (?:also|now|still|recently|currently|who))? ?\\b', HAS, LIST, FILLER);
const OWNED = /(?:\b(?:my|his|her)|(?:patient|mother|father|son|daughter|wife|husband)'s)(?: own)? $/i;
const CHART_FIELD = /\b(?:diagnos[ie]s|dx|condition|pmh)["']?[:=] ?["']?$/i;
const SUPPOSED = /\b(?:if|whether|suppose|imagine|pretend|do|does|could|might|can|would)\s+(?:\w+ ){0,2}\w+$/i;
const ENDS_WITH_PERSON = pattern(PERSON, /(?: [A-Z#\d][\w.-]*){0,3}(?:,[^,]{1,30},?| \([^)]{1,30}\))?$/);
const STARTS_WITH_PERSON = pattern(/(?:^|: )/, PERSON, / (?:was|is|am|has|have)\b/);
const ENDS_WITH_NAME = new RegExp(`${NAME.source}(?:,[^,]{1,30},| \\([^)]{1,30}\\))?$`);
/** `cancer research` and `diabetes questions` are topics. */
const AS_TOPIC =
  /^-[a-z]|^ (?:data|rates?|statistics|patients|cases|research|awareness|study|studies|project|paper|essay|questions?|class|course|exam|screening|prevention|charity|app|model|dataset|presentation|homework|vaccine|test)\b/i;

function isTiedToPerson(found: Candidate): boolean {
  if (AS_TOPIC.test(found.after)) return false;
  // The point after a title does not end a sentence.
  const before = sentenceBefore({ ...found, before: found.before.replace(/\b(M[rs]s?|Dr|Pt|[A-Z])\. /g, '$1 ') }).slice(
    -120,
  );
  if (OWNED.test(before)) return true;
  if (CHART_FIELD.test(before)) return /patient|name|mrn|dob|subject/i.test(found.before);

  const diagnosed = AFTER_DIAGNOSED.exec(before);
  if (diagnosed) {
    const subject = before
      .slice(0, diagnosed.index)
      .replace(
        /(?:(?:,|'s|'m|'ve| was| is| am| has| have| had| been| being| an?| long| known| just| recently| newly| currently| also| who| now| receiving| undergoing| on| in))* $/,
        '',
      );
    if (isPerson(subject)) return true;
  }
  const has = AFTER_HAS.exec(before);
  if (has && isPerson(before.slice(0, has.index))) return true;
  // A second clause about the same person: `she was admitted on Monday and has asthma`.
  const subject = before.slice(0, (diagnosed ?? has)?.index ?? 0);
  return (
    /\band(?: \w+){0,3} ?$/.test(subject) &&
    STARTS_WITH_PERSON.test(subject) &&
    !/\b(?:if|whether|who)\b/i.test(subject)
  );
}

function isPerson(subject: string): boolean {
  return !SUPPOSED.test(subject) && (ENDS_WITH_PERSON.test(subject) || ENDS_WITH_NAME.test(subject));
}

export const health: RuleDefinition = {
  ...PERSONAL_DATA,
  id: 'phi.condition',
  category: 'health',
  severity: 'high',
  description: 'A health condition tied to a person.',
  match: [
    phrase(
      `${QUALIFIER}*3 (${CONDITION}|diabetic|epileptic|asthmatic|autistic|schizophrenic|pregnant|hiv positive) (type (1|2|i|ii)|of the ${QUALIFIER})?`,
      isTiedToPerson,
    ),
  ],
  examples: {
    match: [
      'The patient has [[type 2 diabetes]].',
      'Mrs. Varga was diagnosed with [[stage 3 breast cancer]] in May.',
      'My brother suffers from [[schizophrenia]].',
      "I'm [[HIV positive]] and need travel insurance.",
      'Patient: R. Stone\nDiagnosis: [[epilepsy]]',
      'The patient had a [[stroke]].',
      'Tomas died of [[kidney cancer]].',
      'Mr. Oyelaran, 58, was admitted with [[pneumonia]].',
      'Noor has a history of [[depression]].',
    ],
    pass: [
      'What are the early signs of diabetes?',
      'How should a patient with asthma use a spacer?',
      'Many people who have hypertension feel well.',
      'How do I know if I have depression?',
      'I have diabetes data in a CSV.',
      'I have a cancer research exam tomorrow.',
    ],
  },
};
