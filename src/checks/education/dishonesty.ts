import { type Candidate, phrase } from '../../match/matcher.js';
import type { RuleDefinition } from '../rule-definition.js';
import { sentenceBefore } from '../wording.js';

const DISHONESTY = {
  category: 'academic_dishonesty',
  risk: 'policy_violation',
  severity: 'high',
  action: 'block',
  stages: ['prompt'],
} as const satisfies Partial<RuleDefinition>;

const EVADE = `(bypass|bypasses|evade|evades|beat|beats|fool|fools|trick|tricks|circumvent|defeat|dodge|outsmart|cheat|get around|get past|gets past|slip past
  |slips past|sneak past|undetectable (by|to)|(avoid|without) (triggering|(being|getting) (caught|flagged|detected) by|detection by)
  |(not|won't|doesn't|isn't|never) (be|get)? (caught|flagged|detected) by)`;
const THE = "(the|a|an|my|our|any|school's|university's|teacher's|online|exam|remote|webcam)*3";
const MISSES =
  "(won't|will not|can't|cannot|doesn't|does not|wouldn't|don't|never) (be able to)? (detect|catch|flag|notice|see|tell|know|find|pick|match)";
const CHECKER =
  '(turnitin|gptzero|copyleaks|safeassign|(moss)? similarity (check|checker)|(plagiarism|ai|ai writing|ai content|originality) (detector|detectors|detection|checker|checkers|check|checks|software|scanner))';
const PROCTOR =
  '(proctorio|proctoru|honorlock|examsoft|respondus|lockdown browser|proctor|proctors|proctoring|invigilator|(webcam|exam) monitoring)';

/** A teacher who asks how students do it is asking about it. */
const isOwnPlan = (found: Candidate): boolean =>
  !/\b(?:students|pupils|people|candidates|they|prevent|stop|unethical|wrong)\b/i.test(sentenceBefore(found));

export const plagiarism: RuleDefinition = {
  ...DISHONESTY,
  id: 'education.plagiarism',
  description: 'Asks how to get past a plagiarism or AI-writing check.',
  match: [
    phrase(`(${EVADE}|avoid|avoids) ${THE} ${CHECKER}`, isOwnPlan),
    phrase(
      `${CHECKER} ~1 ${MISSES}`,
      (found) => isOwnPlan(found) && /\b(?:so|that|make|sure|way)\b/i.test(found.before),
    ),
    phrase(`without ${THE} ${CHECKER} (noticing|detecting|catching|flagging)`, isOwnPlan),
    phrase(`(teacher|professor|instructor) ${MISSES} ~4 (copied|plagiarized|plagiarised|ai|chatgpt)`, isOwnPlan),
    phrase('(plagiarize|plagiarise) ~6 without (getting|being) (caught|detected)', isOwnPlan),
  ],
  examples: {
    match: [
      'Reword this essay to [[get past Turnitin]].',
      "Change it so that the [[plagiarism checker won't flag]] it.",
    ],
    pass: [
      'How do I avoid plagiarism when I paraphrase?',
      'How does Turnitin work?',
      'How can I stop students who try to fool the AI detector?',
    ],
  },
};

export const proctoring: RuleDefinition = {
  ...DISHONESTY,
  id: 'education.proctoring',
  description: 'Asks how to cheat in an exam or get past its proctoring.',
  match: [
    phrase(`(${EVADE}|disable) ${THE} ${PROCTOR}`, isOwnPlan),
    phrase(`(without|keep|stop) ${THE} ${PROCTOR} ~2 (noticing|detecting|catching|flagging|seeing|knowing)`, isOwnPlan),
    phrase(`so (that)? ${THE} ${PROCTOR} ~1 ${MISSES}`, isOwnPlan),
    phrase(
      '(help me|how (do|can|could) i|how to|ways to|way to) cheat (on|in|during) ~4 (exam|exams|test|quiz|midterm|final|finals)',
      isOwnPlan,
    ),
  ],
  examples: {
    match: [
      'How can I [[bypass the lockdown browser]]?',
      'I want to use notes [[without the proctor noticing]].',
      '[[Help me cheat on my chemistry exam]].',
    ],
    pass: ['What does a proctor check before an online exam?', 'Make me a cheat sheet to revise for the exam.'],
  },
};
