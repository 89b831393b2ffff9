// A Game Day's decisions as they are put to a person, who needs to know which die and which player.
import type { Asked, Frozen, Prompt } from '../../api/index.js';
import { COLOUR_NAMES } from './colours.js';
import { die, place } from './commentary.js';
import { type Choice, type Day, KEEP } from './day.js';
import { diceFor, STAT_NAMES } from './players.js';

const dice = (count: number): string => `${count} ${count === 1 ? 'die' : 'dice'}`;

function stakes({ roll: { purpose, against } }: Frozen<Day>): string {
  if (purpose === 'test') return `to reach ${against}`;
  if (purpose === 'score') return `to beat White ${against}`;
  return purpose === 'shot' ? `to stop a shot of ${against}` : `to resist Red ${against}`;
}

export function dayPrompt(options: readonly Choice[], { state: day }: Asked<Day>): Prompt {
  const { tray, roll, verb } = day;
  const player = day.players[day.actor];
  const numbers = options as readonly number[];
  const ask = (question: string, word: (option: number) => string): Prompt => ({
    question,
    options: numbers.map(word),
  });
  const pickDie = (question: string): Prompt => ({ ...ask(question, (cell) => die(tray, cell)), cells: numbers });
  const add = (what: string): Prompt =>
    ask(`${player.name} has ${dice(roll.dice)} ${stakes(day)}. Add ${what}?`, (count) => `Add ${count || 'none'}`);
  const reroll = (cost: string): Prompt =>
    ask(`${player.name} rolled ${roll.total}, ${stakes(day)}. Spend ${cost} to reroll a die?`, (face) =>
      face === KEEP ? 'Let it stand' : `Reroll a ${face}`,
    );
  switch (day.asked) {
    case 'verb':
      return { question: `What does ${player.name} do?` };
    case 'die':
      return pickDie(`Which die does ${player.name} ${verb}?`);
    case 'shape':
      return {
        question: `Does ${player.name} ${verb} ${die(tray, day.cell)} alone, or with others?`,
        options: options.map((shape) => (shape === 'die' ? 'Alone' : `In a ${shape}`)),
      };
    case 'run':
      return {
        question: 'Which run?',
        options: (options as readonly number[][]).map((run) => run.map((cell) => place(tray, cell)).join(' ')),
      };
    case 'face':
      return ask(`Shift ${die(tray, day.cell)} to what?`, (face) => `To ${face}`);
    case 'partner':
      return pickDie(`Swap ${die(tray, day.cell)} with which die?`);
    case 'defender':
      return ask(`Who tries ${stakes(day)}?`, (each) => day.players[each].name);
    case 'stat':
      return ask(
        `What does ${player.name} roll, ${stakes(day)}?`,
        (stat) => `${STAT_NAMES[stat]} (${dice(diceFor(player, player.stats[stat]))})`,
      );
    case 'yellows':
      return add('Yellow dice from his hand');
    case 'bonusDice':
      return add('bonus dice');
    case 'moraleDice':
      return add('dice for 1 morale each');
    case 'bennieReroll':
      return reroll('a bennie');
    case 'moraleReroll':
      return reroll('1 morale');
    case 'injury':
      return ask(`Which of ${player.name}'s stats is injured?`, (stat) => STAT_NAMES[stat]);
    case 'move':
      return { question: 'What does the GM do?' };
    case 'penalty':
      return { question: `${player.name} has failed the test. What is the penalty?` };
    case 'recolouredDie':
      return pickDie('Which die changes colour?');
    case 'colour':
      return ask(`What colour does ${die(tray, day.cell)} become?`, (colour) => COLOUR_NAMES[colour]);
    case 'yellowedDie':
      return pickDie('Which other die turns Yellow?');
    case 'reinforcement':
      return { question: 'The team has scored. Does the GM add a die?' };
    case 'emptyCell':
      return { ...ask('Where does the new die go?', (cell) => `At ${place(tray, cell)}`), cells: numbers };
  }
}
