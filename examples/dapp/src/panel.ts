import { element, find } from './dom';
import { Slot } from './slot';
import type { Role, Verdict } from './verdict';

const inWords = new Intl.ListFormat('en-GB');

function waiting(empty: readonly Slot[]): Verdict {
  const detail = `Add ${inWords.format(empty.map(({ label }) => `the ${label.toLowerCase()}`))}.`;
  return { kind: 'waiting', title: 'Nothing to verify yet', detail };
}

const WITHDRAWN: Verdict = {
  kind: 'waiting',
  title: 'Not verified',
  detail: 'A file could not be used, and it may have been meant for one of these. Add or change one to verify again.',
};

/** Writes a verdict in a section's box. */
export function showVerdict(root: HTMLElement, { kind, title, detail, facts = [] }: Verdict, culprit?: Slot): void {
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
}

function show(root: HTMLElement, verdict: Verdict, culprit?: Slot): void {
  const { output = '' } = verdict;
  showVerdict(root, verdict, culprit);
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

/** What a panel verifies. Its functions get the slots' texts in the page's order. */
export interface Check {
  verify(...texts: string[]): Verdict;
  /** The slot that may stay empty, given the others. */
  spare?(...texts: string[]): Role | undefined;
  /** What a slot holds at first, and after Clear. */
  readonly builtIn?: { readonly role: Role; readonly text: string; readonly source: string };
}

export interface Panel {
  readonly slots: readonly Slot[];
  /** Takes back a verdict of valid or invalid, until a slot changes. */
  withdraw(): void;
}

/** Verifies whenever a slot changes. */
export function setUpPanel(root: HTMLElement, { verify, spare, builtIn }: Check): Panel {
  const slots = Array.from(root.querySelectorAll<HTMLElement>('[data-role]'), (place) => new Slot(place));
  let verdict: Verdict;

  function update(): void {
    const texts = slots.map(({ text }) => text);
    const empty = slots.filter(({ text, role }) => text.trim() === '' && role !== spare?.(...texts));
    verdict = empty.length > 0 ? waiting(empty) : verify(...texts);
    const culprit = slots.find(({ role }) => role === verdict.blame);
    for (const slot of slots) slot.mark(slot === culprit);
    show(root, verdict, culprit);
  }

  function clear(): void {
    for (const slot of slots) {
      if (slot.role === builtIn?.role) slot.fill(builtIn.text, builtIn.source);
      else slot.fill('', '');
    }
  }

  root.addEventListener('input', update);
  find('.output button', root).addEventListener('click', () => copy(root));
  find('.clear', root).addEventListener('click', clear);
  clear();
  return {
    slots,
    withdraw() {
      if (verdict.kind === 'valid' || verdict.kind === 'invalid') show(root, WITHDRAWN);
    },
  };
}
