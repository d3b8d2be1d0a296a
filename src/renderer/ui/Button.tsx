import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, useImperativeHandle, useRef } from 'react';
import type { CommandId } from '../../shared/commands.ts';
import { useCommands } from '../commands/bindings.ts';
import { keyHints } from '../commands/Keys.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger' | 'quiet danger';
  /** The command that presses it, from its key, the palette or a menu. The tooltip names the key. */
  command?: CommandId;
}

export function Button({ look, command, className = '', ref, ...props }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  useImperativeHandle(ref, () => button.current as HTMLButtonElement);
  useCommands(command && !props.disabled ? { [command]: () => button.current?.click() } : {});
  const hints = command && keyHints(command, props['aria-label']);
  return <button ref={button} type="button" className={`button ${look ?? ''} ${className}`} {...hints} {...props} />;
}

export const IconButton = ({
  icon: Icon,
  label,
  className = '',
  ...props
}: ButtonProps & { icon: LucideIcon; label: string }) => (
  <Button
    look="quiet"
    className={`icon ${className}`}
    aria-label={label}
    {...(!props.command && { title: label })}
    {...props}
  >
    <Icon />
  </Button>
);
