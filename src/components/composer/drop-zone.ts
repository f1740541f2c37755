import { createContext, type DragEvent } from 'react';

interface DragListener {
  over: (event: DragEvent) => void;
  drop: (event: DragEvent) => void;
  /** The drag has left the zone or been dropped, whoever handles it. */
  end: () => void;
}

/** Passes the drag events of an element to the composers inside it. Spread `handlers` on that element. */
export function createDropZone() {
  const listeners = new Set<DragListener>();
  const end = () => listeners.forEach((listener) => listener.end());

  return {
    handlers: {
      onDragOver: (event: DragEvent) => listeners.forEach((listener) => listener.over(event)),
      onDrop: (event: DragEvent) => listeners.forEach((listener) => listener.drop(event)),
      // In the capture phase, so that the overlay goes even when a host's handler takes the event.
      onDropCapture: end,
      onDragLeaveCapture(event: DragEvent) {
        // It also fires on moving from one child of the zone to another.
        if (!event.currentTarget.contains(event.relatedTarget as Node | null)) end();
      },
    },
    subscribe(listener: DragListener) {
      listeners.add(listener);
      return () => {
        listeners.delete(listener);
      };
    },
  };
}

/** The zone of the enclosing `<ChatRoot>`, so that a file can be dropped anywhere on the chat. */
export const DropZoneContext = createContext<ReturnType<typeof createDropZone> | undefined>(undefined);
