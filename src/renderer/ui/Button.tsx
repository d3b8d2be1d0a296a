import type { ComponentProps } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger' | 'quiet danger';
}

const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

/** Its tooltip names its key, if it has one. */
export function Button({ look, className = '', ...props }: ButtonProps) {
  const key = props['aria-keyshortcuts']?.split(' ')[0]?.replace('Control+', MODIFIER);
  return (
    <button type="button" className={`button ${look ?? ''} ${className}`} title={key && `Press ${key}`} {...props} />
  );
}
