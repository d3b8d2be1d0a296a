import { type ReactNode, useId } from 'react';

interface FieldProps {
  label: string;
  hint?: ReactNode;
  /** Given the attributes that tie the control to its label and hint. */
  children(control: { id: string; className: string; 'aria-describedby'?: string }): ReactNode;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, className: 'input', 'aria-describedby': hintId })}
      {hint && (
        <div id={hintId} className="meta">
          {hint}
        </div>
      )}
    </div>
  );
}

export const Checkbox = ({ label, on, onChange }: { label: string; on: boolean; onChange(on: boolean): void }) => (
  <label className="choice">
    <input type="checkbox" checked={on} onChange={({ target }) => onChange(target.checked)} />
    {label}
  </label>
);
