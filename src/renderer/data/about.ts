import { skipToken, useQuery } from '@tanstack/react-query';
import type { About } from '../../shared/contracts/page.ts';
import { queryClient } from './query/client.ts';

const ABOUT_KEY = ['about'];

// The transport brings this with each connection, so it is never fetched, and must not be dropped.
queryClient.setQueryDefaults(ABOUT_KEY, { queryFn: skipToken, gcTime: Infinity });

export const setAbout = (about: About): void => void queryClient.setQueryData(ABOUT_KEY, about);

export const useIsSample = (): boolean => useQuery<About>({ queryKey: ABOUT_KEY }).data?.sample ?? false;
