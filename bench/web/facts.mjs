// The strip that describes the visitor's engine.
import { duration } from '../report.mjs';
import { byId, element } from './dom.mjs';

/** @type {(survey: import('./survey.mjs').Survey) => void} */
export function showFacts({ engine, backends, chosen, clockStep }) {
  byId('engine').textContent = engine;
  byId('backend').textContent = chosen ?? 'none';
  byId('clock').textContent = duration(clockStep).replace(/\.0+ /, ' ');
  byId('features').replaceChildren(
    ...backends.map(({ feature, obstacle }) =>
      element(
        'span',
        { className: obstacle ? 'absent' : 'present' },
        element('span', { role: 'img', ariaLabel: obstacle ? 'no' : 'yes' }, obstacle ? '✗' : '✓'),
        ` ${feature}`,
      ),
    ),
  );
}
