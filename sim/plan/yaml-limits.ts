import { CST, isAlias, isCollection, isNode, isPair, isScalar, Lexer, type LineCounter, Parser } from 'yaml';
import { LIMITS } from './limits.js';
import { withCommas } from './numbers.js';

type Refuse = (offset: number, cause: string) => never;

const MOST = LIMITS.yaml;
const TOO_DEEP = `maps and lists are nested over ${MOST.nesting} deep`;
const TOO_MANY = `there are over ${withCommas(MOST.values)} keys and values`;

/** Besides its maps and lists, the parser's stack holds the document and the value being read. */
const STACK_OVERHEAD = 2;

/** Parses YAML, stopping as soon as it is too long or too deep. */
export function* tokensWithinLimits(text: string, lines: LineCounter, refuse: Refuse): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  const counts = new Map<string | null, number>();
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    const type = CST.tokenType(lexeme);
    const count = (counts.get(type) ?? 0) + 1;
    counts.set(type, count);
    const { offset, stack } = parser;
    if (stack.length > MOST.nesting + STACK_OVERHEAD) refuse(offset, TOO_DEEP);
    if (lines.lineStarts.length > MOST.lines + 1) refuse(offset, `there are over ${withCommas(MOST.lines)} lines`);
    if (type === 'alias' && count > MOST.aliases) refuse(offset, `there are over ${withCommas(MOST.aliases)} aliases`);
    if (type !== 'space' && count > MOST.values) refuse(offset, TOO_MANY);
  }
  yield* parser.end();
}

interface Extent {
  readonly values: number;
  readonly characters: number;
  readonly depth: number;
}

const NOTHING: Extent = { values: 0, characters: 0, depth: 0 };

/** Refuses a repeated key, and what would be too big with its aliases written out, without writing them out. */
export function checkExpansion(root: unknown, refuse: Refuse): void {
  const anchors = new Map<string, Extent | undefined>();

  function measure(node: unknown): Extent {
    if (!isNode(node)) return NOTHING;
    const offset = node.range?.[0] ?? 0;
    if (isAlias(node)) {
      const fault = anchors.has(node.source) ? 'is inside what it stands for' : `has no &${node.source} before it`;
      return anchors.get(node.source) ?? refuse(offset, `the alias *${node.source} ${fault}`);
    }
    if (node.anchor) anchors.set(node.anchor, undefined);
    const extent = isCollection(node)
      ? measureItems(node.items)
      : { values: 1, characters: String(node.source).length, depth: 0 };
    if (extent.depth > MOST.nesting) refuse(offset, TOO_DEEP);
    if (extent.values > MOST.values) refuse(offset, `${TOO_MANY}, counting those that aliases stand for`);
    if (extent.characters > LIMITS.fileBytes)
      refuse(offset, `aliases make this over ${withCommas(LIMITS.fileBytes)} characters`);
    if (node.anchor) anchors.set(node.anchor, extent);
    return extent;
  }

  function measureItems(items: readonly unknown[]): Extent {
    const keys = new Set<unknown>();
    const total = { values: 1, characters: 0, depth: 1 };
    for (const item of items) {
      if (isPair(item) && isScalar(item.key)) {
        const { value, range } = item.key;
        if (keys.has(value) && value !== '<<') refuse(range?.[0] ?? 0, `the key "${String(value)}" is given twice`);
        // Such a map could not be shown in a message.
        if (value === 'toString') refuse(range?.[0] ?? 0, 'toString cannot be a key');
        keys.add(value);
      }
      for (const { values, characters, depth } of (isPair(item) ? [item.key, item.value] : [item]).map(measure)) {
        total.values += values;
        total.characters += characters;
        total.depth = Math.max(total.depth, depth + 1);
      }
    }
    return total;
  }

  measure(root);
}
