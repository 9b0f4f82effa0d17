import type { Mutation, QueryClient } from "@tanstack/react-query";

/** The form that an event submits, or the button that it presses. */
function controlOf({ type, target }: Event) {
  if (!(target instanceof Element)) return null;
  if (type === "submit") return target;
  const button = target.closest("button");
  return (button?.type === "submit" ? button.form : null) ?? button;
}

/**
 * Makes every form and button send its change once, however impatiently it is pressed.
 * A button's `loading` comes a render too late for that, and may end within a double click.
 */
export function actOnce(queries: QueryClient) {
  const sent = new WeakMap<Element, Mutation<unknown, unknown>>();
  let latest: Event | undefined;
  let hasSent = false;

  queries.getMutationCache().subscribe((change) => {
    if (change.type !== "added" || !latest || latest.eventPhase === Event.NONE) return;
    const control = controlOf(latest);
    if (!control) return;
    sent.set(control, change.mutation);
    hasSent = true;
  });

  function guard(event: Event) {
    const control = controlOf(event);
    const isSecondClick = event instanceof MouseEvent && event.detail > 1;
    if ((isSecondClick && hasSent) || (control && sent.get(control)?.state.status === "pending")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      latest = event;
      hasSent = false;
    }
  }
  window.addEventListener("click", guard, true);
  window.addEventListener("submit", guard, true);
}
