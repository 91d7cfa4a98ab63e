import type { Edit } from '../core/edits.js';

/** Where a renderer may read an address. No part needs its closing mark, so the search is linear. */
const LINK = new RegExp(
  [
    /\]\([^)]*[!-~]*/,
    /(?<=^ {0,3}\[[^\]\n]{1,200})\]:\s*(?:<[^>]*|\S*[/?]\S*)/,
    /<[a-z]\w{0,16}[\s/][^<>=]{0,256}=(?:"[^"]*"|'[^']*'|[^<>]){0,4096}/,
    /\burl\([^)]*/,
    /(?:\/\/|\bwww\.|\bmailto:)\S+/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gim',
);
/** A link that only opens the user's own mail or phone app sends nothing anywhere. */
const CONTACT_LINK = /^(?:\]\(|<a href="?)?(?:mailto|tel):\[\w+\][)".,]*$/i;

/** Drops the edits that would put a value into a link or image URL, where merely showing the reply sends it away. */
export function outsideLinks(text: string, edits: readonly Edit[]): Edit[] {
  if (edits.length === 0) return [];
  const links = [...text.matchAll(LINK)].filter(([link]) => !CONTACT_LINK.test(link));
  let next = 0;
  return edits.filter(({ start }) => {
    let link = links[next];
    while (link && link.index + link[0].length <= start) link = links[++next];
    return !link || start < link.index;
  });
}
