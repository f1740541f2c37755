import type { ComponentPropsWithoutRef, MouseEvent } from 'react';
import { useAfterHost } from './host-handlers.ts';
import { Icon, type IconName } from './icon.tsx';

type ButtonProps = Omit<ComponentPropsWithoutRef<'button'>, 'onClick'> & {
  onClick: (event: MouseEvent) => void;
};

/** A button inside a part. Its `onClick` runs after any that the host has put on that part. */
export function Button({ onClick, ...props }: ButtonProps) {
  const handleClick = useAfterHost('onClick', onClick);
  return <button type="button" className="turnwise-button" {...props} onClick={handleClick} />;
}

export function IconButton({ icon, label, ...props }: ButtonProps & { icon: IconName; label: string }) {
  return (
    <Button className="turnwise-icon-button" aria-label={label} title={label} {...props}>
      <Icon name={icon} />
    </Button>
  );
}
