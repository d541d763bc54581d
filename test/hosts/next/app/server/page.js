import { check } from '../../../check.js';

export const dynamic = 'force-dynamic';

export default async function Page() {
  return <output>{encodeURIComponent(JSON.stringify(await check())).replaceAll("'", '%27')}</output>;
}
