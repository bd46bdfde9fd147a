import type { AppRequest, AppResponse, FromInside, Notice, Question, Ruling } from '../job';

const send = process.send?.bind(process) as (message: FromInside) => void;
const waiting = new Map<number, (answer: unknown) => void>();
let asked = 0;

export function tell(notice: Notice): void {
  if (process.connected) send({ achilles: { notice } });
}

function ask(question: Question): Promise<unknown> {
  return new Promise((resolve) => {
    waiting.set(++asked, resolve);
    if (process.connected) send({ achilles: { asks: asked, question } });
  });
}

export function askAboutRequest(request: AppRequest): Promise<Ruling> {
  return ask({ request }) as Promise<Ruling>;
}

export function askAboutResponse(request: AppRequest, response: AppResponse): Promise<AppResponse | undefined> {
  return ask({ request, response }) as Promise<AppResponse | undefined>;
}

export function receive(answers: number, answer: unknown): void {
  waiting.get(answers)?.(answer);
  waiting.delete(answers);
}
