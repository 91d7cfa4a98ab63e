/**
 * The notation of phrase rules. Terms are separated by spaces, and stand next to each other in one clause.
 *
 *   word        that word, in any case or disguise. Symbols between words are ignored
 *   (a|b c)     one of the alternatives; `(a)?` is optional, and `(a)*3` is up to three of them
 *   ~3          up to three words of any kind within the sentence; `~~3` may cross sentences
 *   ,           a comma, colon or semicolon may stand here
 *   #  %        any number; any capitalised word
 *   ^  $        the start of a clause or line; its end
 *   .           the end of a sentence or paragraph
 *   !(a|b)      not followed by
 *   < >         the part to report, if not the whole
 */
export type Term =
  | { kind: 'word'; text: string }
  | { kind: 'group'; options: Term[][]; min: number; max: number; negated: boolean }
  | { kind: 'gap'; max: number; crossesSentences: boolean }
  | { kind: 'sign'; sign: Sign };

export type Sign = ',' | '#' | '%' | '^' | '$' | '.' | '<' | '>';

const LEXEME = /!?\(|\)(?:\?|\*\d)?|\||~~?\d+|[,#%^$<>]|[^\s()|,#%^$<>~]+/g;

export function parsePhrase(source: string): Term[] {
  const lexemes = source.match(LEXEME) ?? [];
  let at = 0;

  const sequence = (): Term[] => {
    const terms: Term[] = [];
    for (let lexeme = lexemes[at]; lexeme !== undefined && lexeme !== '|' && lexeme[0] !== ')'; lexeme = lexemes[at]) {
      at++;
      if (lexeme.endsWith('(')) terms.push(group(lexeme === '!('));
      else if (lexeme[0] === '~') terms.push(gap(lexeme));
      else if (',#%^$.<>'.includes(lexeme)) terms.push({ kind: 'sign', sign: lexeme as Sign });
      else terms.push({ kind: 'word', text: lexeme });
    }
    return terms;
  };

  const group = (negated: boolean): Term => {
    const options = [sequence()];
    while (lexemes[at] === '|') {
      at++;
      options.push(sequence());
    }
    const close = lexemes[at++];
    if (close === undefined) throw new SyntaxError(`Unclosed group in phrase: ${source}`);
    return { kind: 'group', options, min: close === ')' ? 1 : 0, max: Number(close[2] ?? 1), negated };
  };

  const terms = sequence();
  if (at < lexemes.length) throw new SyntaxError(`Stray "${lexemes[at]}" in phrase: ${source}`);
  return terms;
}

function gap(lexeme: string): Term {
  return { kind: 'gap', max: Number(lexeme.replaceAll('~', '')), crossesSentences: lexeme[1] === '~' };
}
