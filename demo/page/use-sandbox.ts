import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Command } from '../api.ts';
import type { SandboxView } from '../sandbox.ts';
import { post } from './backend.ts';

const BROWSER_KEY = 'turnwise-demo:browser';
const SANDBOX = ['sandbox'];

/** Kept in localStorage, so that the tabs of one browser share a sandbox. */
const browser = localStorage.getItem(BROWSER_KEY) ?? crypto.randomUUID();
localStorage.setItem(BROWSER_KEY, browser);

/** Follows this browser's sandbox. After a server restart, that is a new one at a new address. */
export function useSandbox(speed: number) {
  const queryClient = useQueryClient();
  const { data, isError } = useQuery({
    queryKey: SANDBOX,
    queryFn: () => post<SandboxView & { address: string }>(`/api/view/${browser}?speed=${speed}`),
    refetchInterval: 400,
    retry: false,
  });
  const { mutate } = useMutation({
    mutationFn: (command: Command) => post(`${data?.address}/control`, { body: JSON.stringify(command) }),
    onSettled: () => queryClient.invalidateQueries({ queryKey: SANDBOX }),
  });
  return { sandbox: data, unreachable: isError, command: mutate };
}
