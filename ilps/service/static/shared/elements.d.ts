// The kind of element that an id in either page's HTML stands for, where the kind matters.

export type InputId =
  | ("file" | "project-name" | "top-k" | "lang" | "encoding" | "tiers" | "gloss-lang")
  | ("translation-lang" | "no-translations" | "gloss-feats" | "project-lemma" | "project-feats")
  | "translation-file"
  | ("skip-bad" | "keep" | "page" | "gold" | "gold-lang" | "gold-encoding" | "number");
export type MenuId =
  | ("project-trees" | "method" | "profile" | "format" | "clitics" | "graphs")
  | ("order" | "layout" | "ranker" | "gold-profile");
export type AreaId = "text" | "tag-map" | "gloss-map" | "gold-tag-map";
export type ControlId = InputId | MenuId | AreaId;
type ButtonId =
  | ("parse-button" | "evaluate-button" | "previous" | "next")
  | ("before" | "undo" | "redo" | "place-before" | "place-after");

type Elements = Record<InputId, HTMLInputElement> &
  Record<MenuId, HTMLSelectElement> &
  Record<AreaId, HTMLTextAreaElement> &
  Record<ButtonId, HTMLButtonElement> &
  Record<"parse-form" | "evaluate-form", HTMLFormElement> &
  Record<"more-options" | "word-menu", HTMLDetailsElement> &
  Record<"progress", HTMLProgressElement>;

export type ElementOf<Id> = Id extends keyof Elements ? Elements[Id] : HTMLElement;

/** What `html` and `svg` take. A function listens, and false, null and undefined are left out. */
export type Attributes = Record<string, unknown> & {
  [Type in keyof HTMLElementEventMap as `on${Type}`]?: (
    event: HTMLElementEventMap[Type],
  ) => unknown;
};
export type Child = Node | string | number | false | null | undefined | Child[];

export type Listen = <Type extends keyof WindowEventMap>(
  target: EventTarget,
  type: Type,
  listener: (event: WindowEventMap[Type]) => unknown,
) => void;
