import { element, find } from './dom';
import { Slot } from './slot';
import type { Verdict } from './verdict';

const inWords = new Intl.ListFormat('en-GB');

function waiting(empty: readonly Slot[]): Verdict {
  const detail = `Add ${inWords.format(empty.map(({ label }) => `the ${label.toLowerCase()}`))}.`;
  return { kind: 'waiting', title: 'Nothing to verify yet', detail };
}

function show(root: HTMLElement, { kind, title, detail, facts = [], output = '' }: Verdict, culprit?: Slot): void {
  const box = find('.verdict', root);
  const heading = element('h3', culprit ? `${title} the ${culprit.label.toLowerCase()}` : title);
  // A file's name may hold characters that turn the direction of the text after it.
  if (culprit?.source) heading.append(' in ', element('bdi', culprit.source));
  const list = element(
    'dl',
    ...facts.map(([name, value]) => element('div', element('dt', name), element('dd', value))),
  );
  box.dataset.kind = kind;
  box.replaceChildren(heading, element('p', detail), list);

  find('.output', root).hidden = !output;
  find<HTMLTextAreaElement>('.output textarea', root).value = output;
  find('.copied', root).replaceChildren();
}

async function copy(root: HTMLElement): Promise<void> {
  const area = find<HTMLTextAreaElement>('.output textarea', root);
  try {
    await navigator.clipboard.writeText(area.value);
    find('.copied', root).textContent = 'Copied';
  } catch {
    // A page that is served over plain HTTP has no clipboard.
    area.focus();
    area.select();
    find('.copied', root).textContent = 'Selected: copy it from here';
  }
}

/** Verifies whenever a slot changes. `check` gets the slots' texts in the page's order. */
export function setUpPanel(root: HTMLElement, check: (...texts: string[]) => Verdict): Slot[] {
  const slots = Array.from(root.querySelectorAll<HTMLElement>('[data-role]'), (place) => new Slot(place));

  function update(): void {
    const empty = slots.filter(({ text }) => text.trim() === '');
    const verdict = empty.length > 0 ? waiting(empty) : check(...slots.map(({ text }) => text));
    const culprit = slots.find(({ role }) => role === verdict.blame);
    for (const slot of slots) slot.mark(slot === culprit);
    show(root, verdict, culprit);
  }

  root.addEventListener('input', update);
  find('.output button', root).addEventListener('click', () => copy(root));
  find('.clear', root).addEventListener('click', () => {
    for (const slot of slots) slot.fill('', '');
  });
  update();
  return slots;
}
