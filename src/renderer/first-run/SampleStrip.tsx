import { FlaskConical } from 'lucide-react';
import { useConnection } from '../api/connection.ts';

export const SampleStrip = () =>
  useConnection(({ about }) => about?.sample) && (
    <p className="banner">
      <FlaskConical className="tone-muted" />
      <span>
        <strong>Sample vault.</strong> Its agent is scripted and does no real work. For your own vault, start Tarmac
        without <code>--sample</code>.
      </span>
    </p>
  );
