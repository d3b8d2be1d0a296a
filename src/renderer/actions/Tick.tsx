import { Check } from 'lucide-react';
import type { ComponentProps } from 'react';
import './actions.css';

export const Tick = ({ label, ...props }: ComponentProps<'input'> & { label: string }) => (
  <span className="tick">
    <input type="checkbox" aria-label={label} {...props} />
    {props.checked && <Check size={12} strokeWidth={2} />}
  </span>
);
