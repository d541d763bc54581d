import { check } from '../../../check.js';

export const runtime = 'edge';

export const GET = async () => Response.json(await check());
