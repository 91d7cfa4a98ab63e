import type { Report } from '../core/types.js';
import { warnOnce } from '../guard/audit.js';
import type { HttpOptions } from './options.js';

export interface Refusal {
  status: number;
  /** OpenAI's error format, which most clients read. It never says which rule fired. */
  body: { error: { message: string; type: string; code: string; param: null; report_id: string } };
  headers: Record<string, string>;
}

/** The status of each error that is the input's fault, and whose message can be shown. */
const STATUS: Readonly<Record<string, number>> = {
  limit_exceeded: 413,
  unreadable_body: 400,
  unsupported_media_type: 415,
  host_not_allowed: 403,
  model_not_allowed: 403,
};

export function refusalFor(report: Report, isReply: boolean, blockedMessage?: string): Refusal {
  const [status, code, message] = describe(report, isReply, blockedMessage);
  return {
    status,
    body: {
      error: {
        message,
        type: status < 500 ? 'invalid_request_error' : 'server_error',
        code,
        param: null,
        report_id: report.id,
      },
    },
    headers: { 'x-should-retry': 'false', 'x-hedgerow-report-id': report.id, 'cache-control': 'no-store' },
  };
}

/** What the app's `onBlock` gives. If it gives nothing or fails, the default refusal stands. */
export async function customRefusal<Req, Reply>(
  { onBlock }: HttpOptions<Req, Reply>,
  report: Report,
  request: Req,
): Promise<Reply | undefined> {
  try {
    return await onBlock?.(report, request);
  } catch (error) {
    warnOnce('onBlock', onBlock as object, error);
    return undefined;
  }
}

function describe({ reason, errors }: Report, isReply: boolean, blockedMessage?: string): [number, string, string] {
  const shown = errors.find(({ code }) => code in STATUS);
  if (shown) {
    const status = isReply && shown.code !== 'limit_exceeded' ? 502 : (STATUS[shown.code] as number);
    return [status, shown.code, shown.message];
  }
  const rejected = errors.find(({ code }) => code.endsWith('_rejected'));
  if (rejected) return [400, 'content_blocked', rejected.message];
  if (reason === 'error') return [503, 'guard_unavailable', 'The safety check could not be completed.'];
  return [
    400,
    'content_blocked',
    blockedMessage ?? `The ${isReply ? 'reply' : 'request'} was blocked by a content policy.`,
  ];
}
