import type { ComponentProps } from 'react';

interface ButtonProps extends ComponentProps<'button'> {
  look?: 'primary' | 'quiet' | 'danger' | 'quiet danger';
}

export const Button = ({ look, className = '', ...props }: ButtonProps) => (
  <button type="button" className={`button ${look ?? ''} ${className}`} {...props} />
);
