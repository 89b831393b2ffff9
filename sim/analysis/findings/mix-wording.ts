import { listed, percent, percentWithRange } from '../format.js';
import type { MixFigures, Share } from './mix.js';
import { abridged, firstFew, type Topic } from './topic.js';

const SHARES_TOLD = 6;

export function mixSentences(
  { entrants, against, value, lookalikes }: MixFigures,
  draws: number,
  caveat: string,
): Topic {
  const doubtful = entrants.filter(({ share, high }) => share === 0 && high > 0).sort((a, b) => b.picked - a.picked);
  const unsure = listed(firstFew(doubtful.map(({ entrant }) => entrant)));
  const sharing = lookalikes.flat();
  const shaky = entrants.filter(
    ({ entrant, share, low }) => share > 0 && share < 1 && low === 0 && !sharing.includes(entrant),
  );
  const scoring = value && `the field scores ${percentWithRange(value.score, value)}`;
  const sentences = [
    `Rational players would ${picking(entrants)}.`,
    ...abridged(
      lookalikes.map((labels) => `${listed(firstFew(labels))} are within noise of each other, so they share evenly.`),
    ),
    shaky.length > 0 &&
      `Within noise, ${listed(firstFew(shaky.map(({ entrant }) => entrant)))} could drop out of the mix.`,
    unsure && `Within noise, ${unsure} could also be in the mix.`,
    against.length > 1 && `Opponents who chose as well would ${picking(against)}; ${scoring} against that.`,
  ];
  const note =
    'This is the maximum-entropy Nash mix: no way of picking is sure of more, whatever the other side picks. ' +
    `Ranges come from drawing the results again ${draws} times. ${caveat}`;
  return {
    sentences: sentences.filter((each) => typeof each === 'string' && each !== '') as string[],
    note: note.trim(),
  };
}

function picking(shares: readonly Share[]): string {
  const used = shares.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  if (used.length > 1) {
    const parts = used.map(({ entrant, share, low, high }) => `${entrant} ${percentWithRange(share, { low, high })}`);
    return `mix ${listed(firstFew(parts, SHARES_TOLD))}`;
  }
  const [{ entrant, low }] = used;
  const sureness =
    low === 1 ? 'with 95% confidence' : `though within noise its share could be as low as ${percent(low, 0)}`;
  return `always pick ${entrant}, ${sureness}`;
}
