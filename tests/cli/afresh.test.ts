// Most tests share a resident process. Here every command and flag gets a process of its own, as a user's does.
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';

const [fresh, shared] = [workspace({ fresh: true }), workspace()];
const PAIR = '--entrant Bludgeon --against speed=4,strength=0,stamina=0 --strategy steady --set timeLimit=5';
const FEW = `${PAIR} --games 100 --seed 1`;

fresh.write(
  'tune.yaml',
  'seed: 1\nstrategy: steady\nvary: { bruteForce.hits: 1..2 }\ntargets: [{ gap: entrants, max: 100% }]\n',
);
fresh.write(
  'balance.yaml',
  'scenarios:\n  pair: { entrants: [Bludgeon, Crazy Joe], strategy: steady, drift: [{ entrant: every, tolerance: 20% }] }\n',
);

/** Each with its exit status, in an order in which they work. */
const LINES: [string, number][] = [
  ['--version', 0],
  ['--help', 0],
  ['games --json', 0],
  ['new roster teams.csv --game wrestlefest --mode singles', 0],
  ['rules --table pin --out pin.csv --force', 0],
  ['run --roster teams.csv --sample 3 --rules balanced --strategy steady --precision 20% --step-limit 999 --strict', 0],
  ['run --mode season --seats 2 --strategy random --games 2 --workers 1 --seed 1 --shard 1/1 --data shards', 0],
  ['merge shards --name whole', 0],
  ['replay whole --game 0 --inner 0', 0],
  ['resume whole', 0],
  ['report whole', 0],
  ['query SUMMARIZE\tseats --run whole --limit 1', 0],
  ['export whole --rows seats --out seats.csv', 0],
  ['rename whole all', 0],
  ['rm all', 0],
  ['runs', 0],
  [`solve ${PAIR}`, 0],
  [`compare ${FEW} --to-rules balanced --to-set bruteForce.hits=2 --worth normal`, 0],
  [`worth ${FEW}`, 0],
  [`sweep ${FEW} --vary speed=0..1 --pay strength --show draws`, 0],
  [`robust ${FEW} --mixes 0`, 0],
  ['tune --config tune.yaml --games 500', 0],
  ['tune --strategy steady --vary timeLimit=4..5 --target "gap":entrants,"max":"100%" --games 500 --seed 1', 0],
  ['best --mode tag --strategy steady --only speed=0 --team-size 2 --top 1 --games 4200 --seed 1', 0],
  ['studies best', 0],
  ['check --config balance.yaml --scenario pair --update --seed 1', 0],
  ['check --games 2 --seed 2 --junit out.xml --markdown out.md', 1],
  ['new game hands.ts --cards', 0],
  ['run hands.ts --games 2 --workers 1', 0],
  ['replay --game 0 --seat 1', 0],
  ['train hands.ts --effort 0.002 --unaided --games 20 --workers 1', 0],
  ['report nothing', 2],
];

/** These go on until they are stopped, or need Redis. The dashboard's and the queue's tests start them afresh. */
const STARTED_ELSEWHERE = ['serve', 'worker', '--port', '--plugin', '--query-seconds', '--queue', '--allow-plugins'];

test.each(LINES)('sim %s exits with %i', (line, expected) => {
  const { status, stdout, stderr } = fresh.sim(...line.split(' '));
  expect(status, stderr).toBe(expected);
  expect(expected === 2 ? stderr : stdout).not.toBe('');
});

test('no command or flag is left out', () => {
  const found = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name);
  const commands = found(shared.text('--help').split('Commands:')[1], /^ {2}(?!help|sim)(\w+)/gm);
  const flags = commands.flatMap((command) => found(shared.text(command, '--help'), /^ {2}(--[\w-]+)/gm));
  const used = [...LINES.flatMap(([line]) => line.split(' ')), ...STARTED_ELSEWHERE];
  expect([commands, flags]).toEqual([expect.arrayContaining(['run']), expect.arrayContaining(['--seed'])]);
  expect([...commands, ...flags].filter((word) => !used.includes(word))).toEqual([]);
});

test('the resident process answers as a fresh one does, whatever it did before', () => {
  const answers = (space) => {
    const { status, stdout, stderr } = space.sim('run', '--games', 'many');
    const { run, path, seconds, ...figures } = space.json('run', ...FEW.split(' '));
    return { status, stdout, stderr, figures };
  };
  const expected = answers(fresh);
  expect([answers(shared), answers(shared)]).toEqual([expected, expected]);
});
