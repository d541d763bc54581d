// The form, built from the suites' own lists.
import { colourOf } from './colours.mjs';
import { byId, element } from './dom.mjs';
import { defaults, usualOperations } from './selection.mjs';

/** @typedef {import('./survey.mjs').Survey} Survey */

const form = byId('choices');

/** @type {(name: string, value: string, ...label: (Node | string)[]) => HTMLElement} */
const chip = (name, value, ...label) =>
  element('label', { className: 'chip' }, element('input', { type: 'checkbox', name, value }), ...label);

/** @type {(name: string, value: string, contender: string) => HTMLElement} */
function contenderChip(name, value, contender) {
  const node = chip(name, value, value);
  node.style.accentColor = colourOf(contender);
  return node;
}

/** @type {(children: HTMLElement[]) => HTMLElement} */
const chips = (children) => element('div', { className: 'chips' }, ...children);

/** @type {<T>(items: T[], key: keyof T) => [string, T[]][]} */
const groupBy = (items, key) =>
  [...new Set(items.map((item) => item[key]))].map((value) => [value, items.filter((item) => item[key] === value)]);

/** @type {(name: string, within?: ParentNode) => HTMLInputElement[]} */
const boxes = (name, within = form) => [...within.querySelectorAll(`input[name="${name}"]`)];

/** @type {(name: string, values: string[]) => void} */
function tick(name, values) {
  for (const box of boxes(name)) box.checked = !box.disabled && values.includes(box.value);
}

/** @type {(survey: Survey) => void} */
function build({ suites, backends, peers }) {
  byId('suites').append(
    ...groupBy(suites, 'section').map(([section, members]) =>
      element(
        'fieldset',
        {},
        element('legend', {}, section),
        chips(members.map(({ name, title }) => chip('suite', name, title))),
      ),
    ),
  );
  const cases = suites.flatMap((suite) => suite.cases);
  byId('operations').append(
    ...groupBy(cases, 'group').map(([group, members]) =>
      element(
        'details',
        {},
        element('summary', {}, element('span', {}, group), element('small')),
        chips(groupBy(members, 'name').map(([name]) => chip('op', name, name))),
      ),
    ),
  );
  for (const { name, obstacle } of backends) {
    const node = contenderChip('backend', name, `optate ${name}`);
    node.control.disabled = Boolean(obstacle);
    byId('backends').append(node);
    if (obstacle) byId('obstacles').append(element('li', {}, obstacle));
  }
  byId('peers').append(...peers.map((name) => contenderChip('peer', name, name)));
}

/**
 * Shows the operations of the picked suites only, and counts the ticks in each group.
 * @type {(survey: Survey) => void}
 */
function refresh({ suites }) {
  const picked = readForm().getAll('suite');
  const groups = suites.filter(({ name }) => picked.includes(name)).flatMap(({ cases }) => cases.map((c) => c.group));
  for (const details of byId('operations').children) {
    const all = boxes('op', details);
    details.hidden = !groups.includes(details.querySelector('span').textContent);
    details.querySelector('small').textContent = `${all.filter((box) => box.checked).length} of ${all.length}`;
  }
}

/** @type {() => URLSearchParams} */
export function readForm() {
  const fields = new URLSearchParams();
  for (const name of ['suite', 'op', 'backend', 'peer']) {
    const values = boxes(name).flatMap((box) => (box.checked ? box.value : []));
    // An absent field would mean the default.
    for (const value of values.length > 0 ? values : ['']) fields.append(name, value);
  }
  fields.append('rounds', byId('rounds').value);
  return fields;
}

/**
 * Builds the form, and fills it from the address. Returns a message for each value there that cannot be picked.
 * @type {(survey: Survey, address: URLSearchParams, onChange: () => void) => string[]}
 */
export function setUpForm(survey, address, onChange) {
  build(survey);
  const refused = [];
  for (const [name, usual] of Object.entries(defaults(survey))) {
    const values = address.has(name) ? address.getAll(name).filter(Boolean) : usual;
    if (name === 'rounds') {
      const input = byId('rounds');
      [input.value = ''] = values;
      if (input.validity.valid) continue;
      refused.push(`rounds=${values[0] ?? ''}`);
      [input.value] = usual;
      continue;
    }
    tick(name, values);
    const ticked = readForm().getAll(name);
    refused.push(...values.filter((value) => !ticked.includes(value)).map((value) => `${name}=${value}`));
  }

  const presets = { usual: usualOperations(survey), all: boxes('op').map((box) => box.value), none: [] };
  for (const [id, values] of Object.entries(presets)) {
    byId(id).addEventListener('click', () => {
      tick('op', values);
      form.dispatchEvent(new Event('change'));
    });
  }
  form.addEventListener('change', () => {
    refresh(survey);
    onChange();
  });
  refresh(survey);
  return refused.map((field) => `The address asks for ${field}, which is not available here.`);
}
