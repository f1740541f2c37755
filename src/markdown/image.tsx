import { useEffect, useRef, useState } from 'react';
import { Button } from '../ui/button.tsx';
import type { MarkdownComponents, MarkdownOptions } from './options.ts';
import { isLocalImage, parseUrl } from './safe-url.ts';

interface ImageProps {
  src: string;
  alt: string;
  title?: string;
  allowImage?: MarkdownOptions['allowImage'];
  /** The words of the button that loads the image. `{host}` stands for its host. */
  label: string;
  /** Draws the image once it is permitted. */
  as?: MarkdownComponents['img'];
}

/** An image that makes no request until it is permitted: a model could put parts of the conversation in its address. */
export function Image({ src, alt, title, allowImage, label, as }: ImageProps) {
  // Holds the address, not a flag, so that a click does not permit a later `src`.
  const [clickedSrc, setClickedSrc] = useState<string>();
  // The page's address, for a relative `src`. It is set in an effect, so that hydration matches the server.
  const [base, setBase] = useState<string>();
  const frame = useRef<HTMLSpanElement>(null);
  const relative = !parseUrl(src);

  useEffect(() => {
    if (relative) setBase(document.baseURI);
  }, [relative]);

  const url = parseUrl(src, base);
  const local = isLocalImage(src);
  if (!src || !url || !(local || /^https?:$/.test(url.protocol))) return <>{alt}</>;

  const Img = as ?? 'img';
  return (
    <span className="turnwise-image" ref={frame} tabIndex={clickedSrc ? -1 : undefined}>
      {local || clickedSrc === src || allowImage?.(url) ? (
        <Img referrerPolicy="no-referrer" loading="lazy" src={src} alt={alt} title={title} />
      ) : (
        <Button
          onClick={(event) => {
            // Inside a link, the click must not follow it.
            event.preventDefault();
            // The button is about to go, so its frame takes the focus first.
            frame.current!.tabIndex = -1;
            frame.current!.focus({ preventScroll: true });
            setClickedSrc(src);
          }}
        >
          {alt && <span className="turnwise-image-alt">{alt} </span>}
          {label.replaceAll('{host}', () => url.host)}
        </Button>
      )}
    </span>
  );
}
