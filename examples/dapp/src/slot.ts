import { find } from './dom';
import type { Role } from './verdict';

/** The place of one document: its text, which can be edited, and the name of the file that it came from. */
export class Slot {
  readonly role: Role;
  readonly label: string;
  readonly picker: HTMLInputElement;
  readonly #area: HTMLTextAreaElement;
  readonly #source: HTMLElement;

  /** Fills an element that has `data-role`, `data-label` and `data-hint`. Changes reach it as `input` events. */
  constructor(root: HTMLElement) {
    const { role, label = '', hint = '' } = root.dataset;
    root.append(find<HTMLTemplateElement>('#slot').content.cloneNode(true));
    this.role = role as Role;
    this.label = label;
    this.picker = find('input', root);
    this.#area = find('textarea', root);
    this.#source = find('.source', root);

    Object.assign(find('label', root), { htmlFor: role, textContent: label });
    Object.assign(this.#area, { id: role, placeholder: hint });
    const button = find('button', root);
    button.ariaLabel = `Choose a file for the ${label.toLowerCase()}`;
    button.addEventListener('click', () => this.picker.click());
    this.#area.addEventListener('input', ({ isTrusted }) => isTrusted && this.#source.replaceChildren());
  }

  get text(): string {
    return this.#area.value;
  }

  /** Empty if the text was typed or changed here. */
  get source(): string {
    return this.#source.textContent ?? '';
  }

  fill(text: string, source: string): void {
    this.#area.value = text;
    this.#source.textContent = source;
    this.#area.dispatchEvent(new Event('input', { bubbles: true }));
  }

  mark(isAtFault: boolean): void {
    this.#area.ariaInvalid = `${isAtFault}`;
  }
}
