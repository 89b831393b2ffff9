/** A key or a file's name as a label: `cardsLeft` and `cards-left` give `Cards left`. */
export function inWords(name: string): string {
  const words = name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').replace(/[-_]+/g, ' ');
  return words[0].toUpperCase() + words.slice(1).toLowerCase();
}
