import { Idiomorph } from 'idiomorph';

/** Whether the reader may be in the middle of filling a form in. */
const isInUse = (form: Element) =>
  form.contains(document.activeElement) || form.matches('details[open] > form') || form.hasAttribute('data-changed');

/** A live form is sent as it is typed, so what is in it is newer than any page that arrives. */
const isBeingTyped = (form: Element) => form.matches('[data-live]') && form.contains(document.activeElement);

addEventListener(
  'input',
  ({ target }) => target instanceof Element && target.closest('form')?.toggleAttribute('data-changed', true),
);

/** Takes back what the reader has typed or chosen, so that each form says what the page shows. */
export function resetForms(): void {
  for (const form of document.forms) {
    if (!isBeingTyped(form)) form.reset();
    form.removeAttribute('data-changed');
  }
}

/** An element that is moved drops the focus and the selection. This returns the function that gives them back. */
function rememberPlace(): () => void {
  const focused = document.activeElement;
  const around = focused?.closest<HTMLElement>('.card, .controls');
  const { anchorNode, anchorOffset = 0, focusNode, focusOffset = 0, isCollapsed } = getSelection() ?? {};
  const selected = getSelection()?.toString();
  const holds = (node: Node | null | undefined, offset: number): node is Node =>
    Boolean(node?.isConnected) && offset <= (node?.nodeValue ?? node?.childNodes ?? []).length;

  return () => {
    if (focused instanceof HTMLElement && focused.isConnected) focused.focus({ preventScroll: true });
    // A link may have removed itself, as "Show all" does. The keyboard then goes on from where it was.
    if (around?.isConnected && document.activeElement === document.body) {
      around.tabIndex = -1;
      around.focus({ preventScroll: true });
    }
    const isLost = !isCollapsed && getSelection()?.toString() !== selected;
    if (isLost && holds(anchorNode, anchorOffset) && holds(focusNode, focusOffset))
      getSelection()?.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset);
  };
}

/**
 * Changes only what differs from a newer copy of the page, so that scrolling, focus, selections and open folds stay.
 * In another view the forms are replaced too, as they must say what is shown.
 */
export function morphInto(page: Document, isAnotherView: boolean): void {
  const callbacks = {
    beforeAttributeUpdated(name: string, element: Element) {
      const isTyping = name === 'value' && element === document.activeElement && element.matches('[data-live] input');
      return name !== 'open' && name !== 'tabindex' && !isTyping;
    },
    beforeNodeMorphed(node: Node) {
      if (!(node instanceof Element)) return true;
      // The script has filled these in, and fills them again.
      if (node.matches('#age, #unreachable, .values > div')) return false;
      return isAnotherView || !(node.matches('form') && isInUse(node));
    },
  };
  const restorePlace = rememberPlace();
  document.title = page.title;
  for (const part of ['body > header', 'main', 'body > footer']) {
    const shown = document.querySelector(part);
    const newer = page.querySelector(part);
    if (shown && newer) Idiomorph.morph(shown, newer, { callbacks });
  }
  if (isAnotherView) resetForms();
  restorePlace();
}
