// Follows mainnet with Lodestar's light client, from files that a beacon node gave. It knows nothing of optate.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBeaconConfig } from '@lodestar/config';
import { genesisData, networksChainConfig } from '@lodestar/config/networks';
import { LightclientSpec } from '@lodestar/light-client/spec';
import { deserializeSyncCommittee } from '@lodestar/light-client/utils';
import { assertValidLightClientUpdate } from '@lodestar/light-client/validation';
import { ssz } from '@lodestar/types';

const { folder, count } = JSON.parse(process.argv[2]);
const read = (name) => JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8'));
const genesis = Buffer.from(genesisData.mainnet.genesisValidatorsRoot.slice(2), 'hex');
const config = createBeaconConfig(networksChainConfig.mainnet, genesis);

const bootstrap = ssz.capella.LightClientBootstrap.fromJson(read('bootstrap').data);
const updates = read('updates').map(({ data }) => ssz.capella.LightClientUpdate.fromJson(data));
const finality = ssz.capella.LightClientFinalityUpdate.fromJson(read('finality').data);

/** Decodes a committee of 512 keys for each period, and verifies its signature. Gives the last final slot. */
function sync(list) {
  const client = new LightclientSpec(config, { allowForcedUpdates: true }, bootstrap);
  for (const update of list) client.onUpdate(finality.signatureSlot, update);
  client.onFinalityUpdate(finality.signatureSlot, finality);
  return client.store.finalizedHeader.beacon.slot;
}

function outcome(work) {
  try {
    return work() ?? 'valid';
  } catch (error) {
    return error.message;
  }
}

const syncing = [];
let slot;
for (let i = 0; i < count; i++) {
  const start = performance.now();
  slot = sync(updates);
  syncing.push(performance.now() - start);
}

const committees = [bootstrap.currentSyncCommittee, ...updates.map((update) => update.nextSyncCommittee)];
const validate = (update, i) =>
  outcome(() => assertValidLightClientUpdate(config, deserializeSyncCommittee(committees[i]), update));
const { syncCommitteeSignature } = updates[1].syncAggregate;
const forged = { ...updates[0], syncAggregate: { ...updates[0].syncAggregate, syncCommitteeSignature } };

const report = {
  // These two show which library did the work.
  pointType: Object.prototype.toString.call(deserializeSyncCommittee(committees[0]).aggregatePubkey.value),
  addons: process.report.getReport().sharedObjects.filter((file) => file.endsWith('.node')),
  slot,
  verdicts: updates.map(validate),
  refusals: [validate(forged, 0), outcome(() => sync([forged]))],
};
console.log(JSON.stringify({ ...report, syncing }));
