/** The server answered, and said no. Any other failure is of the connection. */
export class Refusal extends Error {}

export async function call<Result>(name: string, given: object = {}, signal?: AbortSignal): Promise<Result> {
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(given), signal });
  if (response.status === 403) throw new Error(await response.text());
  const answer = (await response.json()) as { result: Result; error?: string };
  if (answer.error !== undefined) throw new Refusal(answer.error);
  return answer.result;
}

export function inWords(error: unknown): string {
  const said = error instanceof TypeError ? "cardlang cannot be reached" : error instanceof Error ? error.message : "";
  return said.charAt(0).toUpperCase() + said.slice(1) + (/[.?!)]$/.test(said) ? "" : ".");
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
