import { doctor, type Check } from '../workflow/doctor';
import { runCommand } from './command';
import type { OutputFlags } from './output';

export function doctorCommand(flags: OutputFlags): Promise<void> {
  return runCommand(flags, async ({ root, signal }) => {
    const checks = await doctor(root, signal);
    const ok = checks.every((check) => check.ok);
    return { data: { ok, checks }, text: checks.map(describe).join('\n'), exitCode: ok ? 0 : 1 };
  });
}

function describe({ name, ok, detail }: Check): string {
  const label = `${(ok ? 'ok' : 'FAIL').padEnd(5)} ${name.padEnd(11)} `;
  return label + detail.replaceAll('\n', `\n${' '.repeat(label.length)}`);
}
