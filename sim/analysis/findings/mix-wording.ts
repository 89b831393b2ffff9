import { listed, percent, percentWithRange } from '../format.js';
import type { MixFigures, Share } from './mix.js';
import { abridged, firstFew, type Topic } from './topic.js';

const SHARES_TOLD = 6;
/** An entrant outside the mix is mentioned if noise could hide this large a share. */
const WORTH_MENTION = 0.2;

const NOTE =
  'This is the maximum-entropy Nash mix: no way of picking is sure of more, whatever the other side picks. ' +
  'The ranges cover every mix that these results cannot rule out.';

export function mixSentences({ entrants, against, value, lookalikes }: MixFigures, caveat: string): Topic {
  const sharing = (labels: readonly string[]): string =>
    `${listed(firstFew(labels))} are within noise of each other, so they share evenly.`;
  const outsiders = entrants
    .filter(({ share, high }) => share === 0 && high >= WORTH_MENTION)
    .sort((a, b) => b.high - a.high);
  const hidden = listed(firstFew(outsiders.map(({ entrant }) => entrant)));
  const sentences = [`Rational players would ${picking(entrants)}.`, ...abridged(lookalikes.map(sharing), 2)];
  if (outsiders.length > 0) {
    sentences.push(`Within noise, ${hidden} could also be in the mix, with up to ${percent(outsiders[0].high, 0)}.`);
  }
  if (value !== null && against.length > 1) {
    const score = percentWithRange(value.score, value);
    sentences.push(`Rational opponents would ${picking(against)}; the field then scores ${score}.`);
  }
  return { sentences, note: `${NOTE} ${caveat}`.trim() };
}

function picking(shares: readonly Share[]): string {
  const used = shares.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  const doubt = used.every(({ low }) => low === 0) ? ', though it takes more games to be sure of any' : '';
  if (used.length > 1) {
    const parts = used.map((each) => `${each.entrant} ${percentWithRange(each.share, each)}`);
    return `mix ${listed(firstFew(parts, SHARES_TOLD))}${doubt}`;
  }
  const [{ entrant, low }] = used;
  const sureness = low === 1 ? 'beyond noise' : `though within noise its share could be as low as ${percent(low, 0)}`;
  return `always pick ${entrant}, ${sureness}`;
}
