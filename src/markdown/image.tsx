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

/** An image that makes no request until it is permitted: its address could carry the conversation away. */
export function Image({ src, alt, title, allowImage, label, as }: ImageProps) {
  // A click permits one address, not whichever takes its place.
  const [clicked, setClicked] = useState<string>();
  // A relative address has no host until there is a page, and hydration must match the server.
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
    <span className="turnwise-image" ref={frame} tabIndex={clicked ? -1 : undefined}>
      {local || clicked === src || allowImage?.(url) ? (
        <Img referrerPolicy="no-referrer" loading="lazy" src={src} alt={alt} title={title} />
      ) : (
        <Button
          onClick={(event) => {
            // Inside a link, the click must not follow it.
            event.preventDefault();
            // The button is about to go, so its frame takes the focus first.
            frame.current!.tabIndex = -1;
            frame.current!.focus({ preventScroll: true });
            setClicked(src);
          }}
        >
          {alt && <span className="turnwise-image-alt">{alt} </span>}
          {label.replaceAll('{host}', () => url.host)}
        </Button>
      )}
    </span>
  );
}
