// A show as the dashboard draws it, and its decisions as they are put to a person.
import type { Asked, Board, Frozen, Prompt } from '../../api/index.js';
import { capital } from './commentary.js';
import { pointsOf } from './judging.js';
import { skillName } from './option-names.js';
import { type Rulebook, STAGES } from './rules.js';
import type { Action, Show } from './show-state.js';

export function showBoard(rules: Rulebook, { cast, teams, teamSize, stage, round, audience }: Frozen<Show>): Board {
  const clock = stage < STAGES.length ? `${capital(STAGES[stage])}, round ${round + 1}` : 'Judging';
  return {
    facts: { Stage: clock, Audience: audience },
    table: cast.map(({ name, seat, hp, bp, conscious }) => ({
      Baker: conscious ? name : `${name} (out cold)`,
      ...(teamSize > 1 && { Team: teams[seat].name }),
      HP: hp,
      BP: bp,
      [teamSize > 1 ? 'Team points' : 'Points']: pointsOf(rules, teams[seat]),
    })),
  };
}

const WORDS: Readonly<Record<Action & string, string>> = {
  bake: 'Bake',
  attack: 'Attack',
  revive: 'Revive a team-mate',
  damage: 'Damage',
  drama: 'Drama',
  plain: 'As it is',
  signature: 'A signature move',
  trick: 'A dirty trick',
  fightOn: 'Fight on',
  stop: 'Stop',
};

export function showPrompt(options: readonly Action[], { state: show, seat }: Asked<Show>): Prompt {
  const { name, skills, skill } = show.teams[seat].members[show.position];
  const ask = (question: string, word: (option: number) => string = String): Prompt => ({
    question,
    options: options.map((option) => (typeof option === 'string' ? WORDS[option] : word(option))),
  });
  const baker = (id: number): string => `${show.bakers[id].name} (${show.bakers[id].hp} HP)`;
  const among = (levels: readonly number[]) => (each: number) => `${skillName(each)} (${levels[each]})`;
  switch (show.asking) {
    case 'pick':
      return ask(`What does ${name} do this round?`);
    case 'target':
      return ask(`Whom does ${name} go to?`, baker);
    case 'bakingSkill':
      return ask(`Which skill does ${name} bake with?`, among(skills));
    case 'fightingSkill':
      return ask(`Which skill does ${name} fight with?`, among(skills));
    case 'bakingFlourish':
    case 'fightingFlourish':
      return ask(`How does ${name} make the ${skillName(skill)} check?`);
    case 'complexity':
      return ask(`How complex is ${name}'s bake?`, (level) => `Complexity ${level}`);
    case 'aim':
      return ask(`What does ${name} go for?`);
    case 'victim':
      return ask(`Whom does ${name} hit?`, baker);
    case 'injury':
      return ask(
        `Which of ${show.bakers[show.victim].name}'s skills is injured?`,
        among(show.bakers[show.victim].skills),
      );
    case 'fightOn':
      return ask(`Does ${name} fight on?`);
  }
}
