import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query';
import type { Command } from '../api.ts';
import type { SandboxView } from '../sandbox.ts';

const BROWSER_KEY = 'turnwise-demo:browser';
const SANDBOX = ['sandbox'];

/** Kept in localStorage, so that the tabs of one browser share a sandbox. */
const browser = localStorage.getItem(BROWSER_KEY) ?? crypto.randomUUID();
localStorage.setItem(BROWSER_KEY, browser);

async function call<Answer>(url: string, body?: Command): Promise<Answer> {
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`The demo server answered ${response.status}.`);
  return (await response.json()) as Answer;
}

/** Follows this browser's sandbox. After a server restart, that is a new one at a new address. */
export function useSandbox() {
  const queryClient = useQueryClient();
  const { data, isError } = useQuery({
    queryKey: SANDBOX,
    queryFn: () => call<SandboxView & { address: string }>(`/api/view/${browser}`),
    refetchInterval: 400,
    retry: false,
  });
  const { mutate } = useMutation({
    mutationFn: (command: Command) => call(`${data?.address}/control`, command),
    onSettled: () => queryClient.invalidateQueries({ queryKey: SANDBOX }),
  });
  return { sandbox: data, unreachable: isError, command: mutate };
}
