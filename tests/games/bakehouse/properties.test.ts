import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gameLoop } from '../../../sim/engine/play.js';
import { sizeUp } from '../../../sim/games/bakehouse/checks.js';
import { rulebookOf } from '../../../sim/games/bakehouse/rules.js';
import { SKILLS } from '../../../sim/games/bakehouse/skills.js';
import bakehouse from '../../../strategies/bakehouse/index.js';
import { ScriptedTable } from '../../support/scripted-table.js';
import { anyStrategies, between, mixedField } from './support.js';

const anyRules = fc.record(
  {
    hp: between(1, 12),
    bakingPoints: between(0, 3),
    dieSides: between(2, 12),
    signatureCost: between(0, 2),
    signatureMultiplier: between(1, 3),
    reviveCost: between(0, 2),
    roundsPerStage: between(1, 5),
    maxComplexity: between(0, 6),
    exchangesPerRound: between(1, 5),
    injury: between(0, 5),
    mishapDamage: between(0, 9),
    wakeAfterRounds: between(0, 3),
    wakeHp: between(0, 40),
    winnerBakes: fc.boolean(),
    skillsFor: fc.record({ fighting: fc.subarray([...SKILLS], { minLength: 1 }) }),
  },
  { requiredKeys: [] },
);

/** Any mode under any rules, with sampled builds and mixed strategies. */
const anyPlan = fc.record({
  mode: fc.constantFrom('duel', 'trios', 'pairs', 'gauntlet', 'freeforall'),
  seed: fc.nat(),
  rules: anyRules,
  strategies: anyStrategies,
});

/** A table that rolls the game's own dice, and puts each question through `choose`. */
function listening({ table }, choose) {
  return Object.assign(new ScriptedTable([]), { roll: (sides) => table.roll(sides), choose });
}

test('HP and BP stay in range, only the conscious are asked, might is never stale, and every show ends on time', async () => {
  const property = fc.asyncProperty(anyPlan, async (request) => {
    const compiled = await mixedField(request);
    const { rules } = compiled.plan;
    const inRange = ({ hp, bp, conscious, tricksLeft }) =>
      hp >= 0 && hp <= rules.hp && bp >= 0 && bp <= rules.bakingPoints && tricksLeft >= 0 && (conscious || hp === 0);
    const rulebook = rulebookOf(rules);
    const isSizedUp = (show, baker) => {
      const fresh = { ...baker };
      sizeUp(rulebook, show, fresh);
      return fresh.might === baker.might && fresh.topMight === baker.topMight;
    };
    for (let number = 0; number < 12; number++) {
      const show = compiled.start(number);
      let sound = true;
      const table = listening(compiled, (seat, options) => {
        sound &&= show.cast.every((baker) => isSizedUp(show, baker));
        sound &&= show.bakers.every(inRange) && show.teams[seat].members[show.position].conscious;
        return compiled.table.choose(seat, options);
      });
      const rounds = 3 * rules.roundsPerStage;
      const outcome = gameLoop(compiled.game, table, request.mode === 'gauntlet' ? 1 + 5 * rounds : rounds)(show);
      expect(outcome.top.length > 1).toBe(outcome.drawn);
      expect(sound && show.bakers.every(inRange)).toBe(true);
      expect(show.teams.every(({ interruptions }) => interruptions <= rounds)).toBe(true);
    }
  });
  await fc.assert(property, { numRuns: 80 });
});

test('no strategy sees a hidden pick: the state holds nothing new until everyone has picked', async () => {
  let compared = 0;
  const property = fc.asyncProperty(anyPlan, async (request) => {
    const compiled = await mixedField(request);
    const show = compiled.start(0);
    const seenIn = new Map();
    const table = listening(compiled, (seat, options) => {
      expect(['pick', 'target']).not.toContain(show.asking);
      return compiled.table.choose(seat, options);
    });
    table.chooseTogether = (options) => {
      const seen = JSON.stringify({ ...show, asking: undefined, position: undefined });
      if (seenIn.has(show.rounds)) compared++;
      else seenIn.set(show.rounds, seen);
      expect(seen).toBe(seenIn.get(show.rounds));
      return compiled.table.chooseTogether(options);
    };
    gameLoop(compiled.game, table, 100)(show);
  });
  await fc.assert(property, { numRuns: 40 });
  expect(compared).toBeGreaterThan(100);
});

test('every strategy answers any stage cold: from a copy of the state, after choices that were not its own', async () => {
  const property = fc.asyncProperty(anyPlan, async (request) => {
    const compiled = await mixedField({ ...request, strategies: Array(6).fill('random') });
    const { rules, mode } = compiled.plan;
    const { strategies } = bakehouse.modes[mode];
    const players = Object.values(strategies).map((strategy) => strategy.create({ rules, mode }));
    const show = compiled.start(0);
    const table = listening(compiled, (seat, options) => {
      const copy = structuredClone(show);
      const answers = (state) => players.map((player) => player.choose(state, options, { seat }));
      const cold = answers(copy);
      expect(options).toEqual(expect.arrayContaining(cold));
      expect(answers(show)).toEqual(cold);
      return compiled.table.choose(seat, options);
    });
    gameLoop(compiled.game, table, 100)(show);
  });
  await fc.assert(property, { numRuns: 30 });
});
