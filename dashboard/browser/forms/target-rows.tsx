// Targets, built from lists.
import type { VNode } from 'preact';
import { groupBy } from '../../../sim/base/key-paths.js';
import type { Answer } from '../api.js';
import { Select, TextField } from '../parts/fields.js';
import { Fault } from './faults.js';
import { type Change, RemoveRow } from './inputs.js';
import { type Figure, figureOf, figuresOf, readTarget, type Target, writeTarget } from './targets.js';

interface TargetsProps {
  readonly subject: Answer<'subject'>;
  readonly worths: Answer<'options'> | undefined;
  readonly lines: readonly string[];
  onChange: Change<readonly string[]>;
}

export function TargetRows({ subject, worths, lines, onChange }: TargetsProps): VNode {
  const figures = new Map(figuresOf(subject, worths).map((figure) => [figureOf(figure.target), figure]));
  const groups = [...groupBy([...figures], ([, { group }]) => group)].map(
    ([group, own]) => [group, own.map(([id, { words }]) => [id, words] as const)] as const,
  );
  const lineOf = (id: string): string => writeTarget(figures.get(id)?.target ?? readTarget(id));
  return (
    <>
      {lines.map((line, place) => {
        const target = readTarget(line);
        const { opponent = '', ...whole } = target;
        const id = figureOf(whole);
        const figure = figures.get(id);
        const name = `target ${place + 1}`;
        const set: Change<Target> = (changes, typingIn) =>
          onChange(lines.with(place, writeTarget({ ...target, ...changes })), typingIn && `${name} ${typingIn}`);
        const rivals = subject.entrants
          .filter(({ label }) => label !== target.entrant)
          .map(({ label, name }) => [label, name] as const);
        return (
          <fieldset key={place} class="row" aria-label={name}>
            <div class="controls">
              <Select
                label="Figure"
                value={id}
                choices={figure ? [] : [[id, id.replaceAll('"', '')]]}
                groups={groups}
                onChange={(picked) => onChange(lines.with(place, lineOf(picked)))}
              />
              {/^entrant: [^,]*$/.test(id) && subject.seats.now > 1 && (
                <Select
                  label="Against"
                  none="The whole field"
                  value={opponent}
                  choices={[['every', 'Each opponent in turn'], ...rivals]}
                  onChange={(picked) => set({ opponent: picked })}
                />
              )}
              <Limits target={target} figure={figure} onChange={set} />
              {(subject.seats.min < subject.seats.max || target.seats !== undefined) && (
                <TextField
                  label="With players"
                  hint={`${subject.seats.now}, or ${subject.seats.min}..${subject.seats.max}`}
                  value={target.seats ?? ''}
                  onChange={(seats) => set({ seats }, 'seats')}
                />
              )}
              <RemoveRow name={name} onClick={() => onChange(lines.toSpliced(place, 1))} />
            </div>
            <Fault of="targets" line={place} />
          </fieldset>
        );
      })}
      <Fault of="targets" />
      <div class="controls">
        <div class="bare">
          <Select
            label="Add a target"
            none="Add a target…"
            value=""
            choices={[]}
            groups={groups}
            onChange={(picked) => onChange([...lines, lineOf(picked)])}
          />
        </div>
        {lines.length > 0 && <span class="hint now">The limits offered are ours: set your own.</span>}
      </div>
    </>
  );
}

function Limits({
  target,
  figure,
  onChange,
}: {
  target: Target;
  figure: Figure | undefined;
  onChange: Change<Target>;
}): VNode {
  const isMean = figure?.isMean ?? !Object.values(target).some((value) => value.endsWith('%'));
  const inPoints = 'gap' in target || 'worth' in target;
  const field = (key: string, label: string): VNode => {
    const write = (typed: string): string =>
      isMean || typed.trim() === '' ? typed.trim() : `${typed.replace('%', '').trim()}%`;
    return (
      <TextField
        label={label}
        value={(target[key] ?? '').replace(/%$/, '')}
        onChange={(typed) => onChange({ [key]: write(typed) }, key)}
      />
    );
  };
  const unit = isMean ? '' : inPoints ? ', points' : ', %';
  return (
    <>
      {!('gap' in target) && field('min', `At least${unit}`)}
      {field('max', `At most${unit}`)}
      {'nearEven' in { ...figure?.target, ...target } && field('nearEven', 'Or points from even')}
      {'margin' in target && field('margin', `Margin${unit}`)}
    </>
  );
}
