import { Check } from 'lucide-react';
import type { ComponentProps } from 'react';
import './action-item.css';

export const DoneCheckbox = ({ label, ...props }: ComponentProps<'input'> & { label: string }) => (
  <span className="action-item-tick">
    <input type="checkbox" aria-label={label} {...props} />
    {props.checked && <Check size={12} strokeWidth={2} />}
  </span>
);
