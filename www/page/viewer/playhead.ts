import { computed, signal } from "@preact/signals";

/**
 * The frame that is drawn in place of the look's, while a scene plays or is scrubbed. Only the picture follows it,
 * so that nothing else is asked or rendered for each frame.
 */
export const playhead = signal<number | undefined>(undefined);

export const isMoving = computed(() => playhead.value !== undefined);
