import type { LucideIcon } from 'lucide-react';
import { type ComponentProps, useImperativeHandle, useRef } from 'react';
import type { CommandId } from '../../../shared/commands.ts';
import { useCommands } from '../commands/bindings.ts';
import { getKeyHints, useCommandInfo } from '../commands/catalog.ts';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'quiet' | 'danger' | 'quiet danger';
  /** The command that presses it, from its key, the palette or a menu. The tooltip names the key. */
  command?: CommandId;
  /** Only names this command's key in the tooltip. Something else binds the command. */
  keyHint?: CommandId;
}

export function Button({ variant, command, keyHint, title, className = '', ref, ...props }: ButtonProps) {
  const button = useRef<HTMLButtonElement>(null);
  useImperativeHandle(ref, () => button.current as HTMLButtonElement);
  useCommands(command && !props.disabled ? { [command]: () => button.current?.click() } : {});
  const hints = getKeyHints(useCommandInfo(command ?? keyHint), title ?? (command && props['aria-label']));
  return <button ref={button} type="button" className={`button ${variant ?? ''} ${className}`} {...hints} {...props} />;
}

export const IconButton = ({
  icon: Icon,
  label,
  className = '',
  ...props
}: ButtonProps & { icon: LucideIcon; label: string }) => (
  <Button
    variant="quiet"
    className={`icon ${className}`}
    aria-label={label}
    {...(!props.command && !props.keyHint && { title: label })}
    {...props}
  >
    <Icon />
  </Button>
);
