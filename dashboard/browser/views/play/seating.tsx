// Who sits where, who plays them, and on what dice. Any change starts the game again.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { InputError, orRefusal } from '../../../../sim/base/errors.js';
import { parseWhole } from '../../../../sim/base/numbers.js';
import type { ModeEntry, RoleEntry } from '../../../../sim/catalogue/games.js';
import type { Plan } from '../../../../sim/plan/plan.js';
import { mayMeet } from '../../../../sim/plan/unique-traits.js';
import { listedUpTo } from '../../../../sim/reports/format.js';
import { buildBeside, namesIn } from '../../../../sim/reports/shown-names.js';
import type { LineUp } from '../../../../sim/runs/play/line-up.js';
import { changed, navigate, type Params, setParam } from '../../location.js';
import { Select, type SelectOption, TextField } from '../../parts/fields.js';
import { Notice } from '../../parts/notice.js';

export interface Offer {
  readonly plan: Plan;
  readonly mode: ModeEntry | undefined;
  readonly lineUp: LineUp;
}

export const restart = (params: Params): void => navigate(changed({ ...params, choices: null, failure: null }));

const roleAt = ({ plan, mode, lineUp }: Offer, seat: number): RoleEntry | undefined =>
  (plan.entrants[lineUp.sides[seat]].against && mode?.opponents) || mode;

/** Those of the seat's role, and those that the run gave it, which may have parameters. */
function strategiesAt(offer: Offer, seat: number): string[] {
  const { entrants, seats, description } = offer.plan;
  const { against } = entrants[offer.lineUp.sides[seat]];
  const listed = roleAt(offer, seat)?.strategies.map(({ name }) => name) ?? [];
  const played = entrants.filter((each) => !description.fixedSeats || each.against === against);
  const all = [...listed.filter((name) => name !== 'optimal' || seats <= 2), ...played.map(({ strategy }) => strategy)];
  return [...new Set(all)];
}

export function Seating(offer: Offer): VNode {
  const { plan, lineUp } = offer;
  const { entrants, description } = plan;
  const { seat: own, sides, plays } = lineUp;
  const names = namesIn(plan);
  const entrantsAt = (seat: number): SelectOption[] =>
    entrants.flatMap((entrant, place): SelectOption[] => {
      if (description.fixedSeats && entrant.against !== seat > 0) return [];
      const build = entrant.members.length === 1 && names[place] === entrant.label && buildBeside(entrant, description);
      const name = names[place].includes(entrant.name) ? names[place] : `${entrant.name}: ${names[place]}`;
      return [[`${place}`, build ? `${name} (${build})` : name]];
    });
  /** Whoever could not stay beside the newcomer makes way for the one who has left. */
  const seatAt = (seat: number, place: number): void => {
    const clashes = (other: number): boolean =>
      other === place || !mayMeet(entrants[other], entrants[place], description.unique);
    const seated = sides.map((other, at) => (at === seat ? place : clashes(other) ? sides[seat] : other));
    restart({ sides: seated.join('.') });
  };
  const rivals = sides.flatMap((place, seat) => (seat === own ? [] : `${entrants[place].name} (${plays[seat]})`));
  return (
    <details class="card seating">
      <summary>
        You are <strong>{entrants[sides[own]].name}</strong>
        {rivals.length > 0 && ` in seat ${own}, against ${listedUpTo(3, rivals)}`}. <span class="change">Change</span>
      </summary>
      {sides.map((place, seat) => (
        <div key={seat} class="controls seat">
          <Select
            label={`Seat ${seat}`}
            value={`${place}`}
            choices={entrantsAt(seat)}
            onChange={(picked) => seatAt(seat, Number(picked))}
          />
          <Select
            label={`Who plays seat ${seat}`}
            value={seat === own ? '' : plays[seat]}
            none="You"
            choices={seat === own ? [] : [...new Set([...strategiesAt(offer, seat), plays[seat]])]}
            onChange={(strategy) =>
              restart(
                strategy === ''
                  ? { seat, ...(description.fixedSeats && { hint: null }) }
                  : { plays: plays.with(seat, strategy) },
              )
            }
          />
        </div>
      ))}
      <Seed key={lineUp.seed} seed={lineUp.seed} />
      <p class="hint">
        {sides.length > 1 && 'To move, choose “You” for another seat. '}The same seed and choices give the same dice. A
        change here starts the game again; your browser's Back button returns to this one.
      </p>
    </details>
  );
}

function Seed({ seed }: { seed: number }): VNode {
  const [typed, setTyped] = useState(`${seed}`);
  const [isRefused, setRefused] = useState(false);
  const use = (event: Event): void => {
    event.preventDefault();
    const value = orRefusal(() => parseWhole('seed', typed, 0, Number.MAX_SAFE_INTEGER));
    setRefused(value instanceof InputError);
    if (!(value instanceof InputError)) restart({ seed: value });
  };
  return (
    <form class="controls" onSubmit={use}>
      <TextField label="Seed" value={typed} onChange={setTyped} />
      <button type="submit">Use this seed</button>
      <Notice kind="error">{isRefused && 'a seed is a whole number, such as 1234.'}</Notice>
    </form>
  );
}

export function HintPicker(offer: Offer): VNode {
  const { seat, hint } = offer.lineUp;
  const usual = roleAt(offer, seat)?.defaultStrategy;
  const strong = strategiesAt(offer, seat).filter((name) => /^(learned|optimal)\b/.test(name));
  const advisers = [...new Set([usual ?? [], strong, hint ?? []].flat())];
  const choices = advisers.map((name): SelectOption => [name, name === usual ? `${name} (the default)` : name]);
  return (
    <Select
      label="Hints from"
      value={hint ?? ''}
      none="Nobody"
      choices={choices}
      onChange={setParam('hint', {}, { replace: true })}
    />
  );
}
