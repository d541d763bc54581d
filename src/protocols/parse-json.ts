/**
 * Parses JSON without losing anything that `JSON.parse` would: the digits of a long number, or a repeated key.
 *
 * jsonc-parser's scanner reads the tokens. That package's own parser recurses, so deep nesting would overflow the
 * stack. Here a loop assembles the tokens instead.
 */
import type { JSONScanner, ScanError, SyntaxKind } from 'jsonc-parser';
import { createScanner } from 'jsonc-parser/lib/esm/impl/scanner.js';
import { refuse } from '../input.js';
import { MAX_BATCH } from '../limits.js';

// The package's enums exist only as types in this import. The annotations check each number against them.
const OPEN_BRACE: SyntaxKind.OpenBraceToken = 1;
const CLOSE_BRACE: SyntaxKind.CloseBraceToken = 2;
const OPEN_BRACKET: SyntaxKind.OpenBracketToken = 3;
const CLOSE_BRACKET: SyntaxKind.CloseBracketToken = 4;
const COMMA: SyntaxKind.CommaToken = 5;
const COLON: SyntaxKind.ColonToken = 6;
const NULL: SyntaxKind.NullKeyword = 7;
const TRUE: SyntaxKind.TrueKeyword = 8;
const FALSE: SyntaxKind.FalseKeyword = 9;
const STRING: SyntaxKind.StringLiteral = 10;
const NUMBER: SyntaxKind.NumericLiteral = 11;
const END: SyntaxKind.EOF = 17;
const NO_ERROR: ScanError.None = 0;

/** What may stand before a value of the top level: space, a byte order mark, or the NULs that end another file. */
const SEPARATOR = /[\s\0]*/y;

/** An object that is still open: its members so far, and the key whose value comes next. */
interface OpenObject {
  readonly members: Map<string, unknown>;
  key: string;
}

/** The line, counted from 1, that holds the character at this offset. */
function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = 0; at < offset; at++) {
    if (text[at] === '\n' || (text[at] === '\r' && text[at + 1] !== '\n')) line++;
  }
  return line;
}

/** Whether a character code is a space, a tab, a line feed or a carriage return. */
function isWhitespace(code: number): boolean {
  return code === 0x20 || code === 0x09 || code === 0x0a || code === 0x0d;
}

/** An integer of up to 15 digits as a number, and any other number as its text. `5.0` counts as the integer 5. */
function numberOf(token: string): number | string {
  return /^-?\d{1,15}(\.0+)?$/.test(token) ? Number(token) : token.replace(/^(\d+)\.0+$/, '$1');
}

class Parser {
  readonly #text: string;
  readonly #what: string;
  readonly #scanner: JSONScanner;
  /** The first token that has not been used yet. */
  #token: SyntaxKind = END;
  /** The first key that came twice, as it is written, and its offset. */
  #repeated: { readonly key: string; readonly offset: number } | undefined;
  /** How many arrays and objects are open. */
  #depth = 0;
  /** In a sequence, the offset of the value that is being read. */
  #valueStart: number | undefined;

  constructor(text: string, what: string) {
    this.#text = text;
    this.#what = what;
    this.#scanner = createScanner(text);
  }

  document(): unknown {
    this.#advance();
    const value = this.#value();
    if (this.#token !== END) this.#refuseSyntax();
    this.#requireNoRepeat();
    return value;
  }

  sequence(): unknown[] {
    const values: unknown[] = [];
    this.#advance();
    do {
      if (values.length === MAX_BATCH) refuse('limit', this.#what, `at most ${MAX_BATCH} values`, 'more');
      this.#valueStart = this.#scanner.getTokenOffset();
      values.push(this.#value());
    } while (this.#token !== END);
    this.#requireNoRepeat();
    return values;
  }

  #requireNoRepeat(): void {
    if (!this.#repeated) return;
    const { key, offset } = this.#repeated;
    refuse('encoding', this.#what, 'each key once', `${key} twice, at line ${lineAt(this.#text, offset)}`);
  }

  /** Reads one value with everything inside it. */
  #value(): unknown {
    /** The arrays and objects around the current token, innermost last. */
    const open: (unknown[] | OpenObject)[] = [];
    for (;;) {
      let value: unknown;
      if (this.#accept(OPEN_BRACKET)) {
        if (!this.#accept(CLOSE_BRACKET)) {
          open.push([]);
          continue;
        }
        value = [];
      } else if (this.#accept(OPEN_BRACE)) {
        if (!this.#accept(CLOSE_BRACE)) {
          const members = new Map<string, unknown>();
          open.push({ members, key: this.#key(members) });
          continue;
        }
        value = {};
      } else {
        value = this.#literal();
      }

      // The value is complete. If it is the last in its parent, that is complete too, and so on outwards.
      for (let parent = open.at(-1); parent && !this.#addAndContinue(parent, value); parent = open.at(-1)) {
        value = this.#close(parent);
        open.pop();
      }
      if (open.length === 0) return value;
    }
  }

  /** Adds a value to its parent. If another follows, this reads up to the start of that one and returns true. */
  #addAndContinue(parent: unknown[] | OpenObject, value: unknown): boolean {
    if (Array.isArray(parent)) {
      parent.push(value);
      return this.#accept(COMMA);
    }
    parent.members.set(parent.key, value);
    if (!this.#accept(COMMA)) return false;
    parent.key = this.#key(parent.members);
    return true;
  }

  /** Reads a closing bracket or brace, and gives the finished value. */
  #close(parent: unknown[] | OpenObject): unknown {
    this.#expect(Array.isArray(parent) ? CLOSE_BRACKET : CLOSE_BRACE);
    // Unlike an assignment, `fromEntries` makes `__proto__` an ordinary key.
    return Array.isArray(parent) ? parent : Object.fromEntries(parent.members);
  }

  /** Reads a key and its colon. */
  #key(earlier: ReadonlyMap<string, unknown>): string {
    const key = this.#scanner.getTokenValue();
    if (earlier.has(key)) {
      const offset = this.#scanner.getTokenOffset();
      this.#repeated ??= { key: this.#text.slice(offset, this.#scanner.getPosition()).slice(0, 40), offset };
    }
    this.#expect(STRING);
    this.#expect(COLON);
    return key;
  }

  /** Reads a value that is neither an array nor an object. */
  #literal(): unknown {
    const content = this.#scanner.getTokenValue();
    if (this.#accept(STRING)) return content;
    if (this.#accept(NUMBER)) return numberOf(content);
    if (this.#accept(TRUE)) return true;
    if (this.#accept(FALSE)) return false;
    this.#expect(NULL);
    return null;
  }

  /** Moves past the current token if it is of this kind, and says whether it was. */
  #accept(kind: SyntaxKind): boolean {
    if (this.#token !== kind) return false;
    if (kind === OPEN_BRACE || kind === OPEN_BRACKET) this.#depth++;
    if (kind === CLOSE_BRACE || kind === CLOSE_BRACKET) this.#depth--;
    this.#advance();
    return true;
  }

  #expect(kind: SyntaxKind): void {
    if (!this.#accept(kind)) this.#refuseSyntax();
  }

  #advance(): void {
    // The scanner would collect white space in a string, a character at a time, at dozens of bytes for each.
    let position = this.#scanner.getPosition();
    while (position < this.#text.length && isWhitespace(this.#text.charCodeAt(position))) position++;
    if (this.#depth === 0) {
      SEPARATOR.lastIndex = position;
      SEPARATOR.test(this.#text);
      position = SEPARATOR.lastIndex;
    }
    this.#scanner.setPosition(position);
    this.#token = this.#scanner.scan();
    if (this.#scanner.getTokenError() !== NO_ERROR) this.#refuseSyntax();
  }

  /** The message quotes none of the text, which may hold a secret. */
  #refuseSyntax(): never {
    if (this.#text === '') refuse('encoding', this.#what, 'JSON', 'nothing');
    const offset = this.#scanner.getTokenOffset();
    const line = lineAt(this.#text, offset);
    const isCutShort = this.#depth > 0 && this.#scanner.getPosition() >= this.#text.length && this.#mayBeCut();
    const fault = isCutShort ? `text that ends early, at line ${line}` : `a syntax error at line ${line}`;
    // If one line of many lacks its end, the fault shows only where a later line opens its own value.
    const opensLine = this.#depth > 0 && /^[\r\n][[{]/.test(this.#text.slice(offset - 1, offset + 1));
    const start = opensLine ? this.#valueStart : undefined;
    const place = start === undefined ? '' : `, in the value that starts at line ${lineAt(this.#text, start)}`;
    return refuse('encoding', this.#what, 'JSON', fault + place);
  }

  /** Whether the current token is the end, or could be the start of a string, a number or a keyword. */
  #mayBeCut(): boolean {
    const start = this.#text.slice(this.#scanner.getTokenOffset(), this.#scanner.getPosition()).slice(0, 5);
    if (this.#scanner.getTokenError() !== NO_ERROR) return /^["\d-]/.test(start);
    return ['true', 'false', 'null', '-1'].some((word) => word !== start && word.startsWith(start));
  }
}

/**
 * The value of JSON text, which must not be readable in two ways. No number is rounded: any but a short integer becomes
 * a string. A repeated key is refused, since a person reads the first and most parsers keep the last.
 *
 * It sets no limit on the number of values. For that, use `readJson`.
 */
export function parseJson(text: string, what: string): unknown {
  return new Parser(text, what).document();
}

/** The values of JSON texts that follow one another, with or without space between them. Each is read as by `parseJson`. */
export function parseJsonSequence(text: string, what: string): unknown[] {
  return new Parser(text, what).sequence();
}
