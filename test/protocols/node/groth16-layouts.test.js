// What other tools write: each of their files verifies, and none of what a file claims goes unchecked.
import { createHash } from 'node:crypto';
import { bls12_381, bn254 } from 'optate';
import { groth16 } from 'optate/groth16';
import { describe, expect, test } from 'vitest';
import { binary, simulate, snarkjsJson } from '../../support/groth16.js';
import { bigEndian, bytes, expectError, hex, vectorTest } from '../../support/index.js';

const plusOne = (inputs, index) => inputs.with(index, BigInt(inputs.at(index)) + 1n);

vectorTest('reports/semaphore.json', ({ key, proof, inputs }) => {
  const { verify, verifyBatch } = groth16(bn254, key);
  for (const given of [proof.points, JSON.stringify(proof.points), proof, { proof: proof.points }]) {
    expect([verify(given, inputs), verify(given, plusOne(inputs, 3))]).toEqual([true, false]);
  }
  expect([verify(proof), verifyBatch([{ proof }, { proof, inputs }])]).toEqual([true, true]);
  for (const field of ['merkleTreeRoot', 'nullifier', 'message', 'scope']) {
    const changed = { ...proof, [field]: '8' };
    expect([verify(changed), verify(changed, inputs), verifyBatch([{ proof: changed, inputs }])]).toEqual([
      false,
      false,
      false,
    ]);
  }
  const [ax, ay, b0, b1, b2, b3, ...c] = proof.points;
  expectError(() => verify([ax, ay, b1, b0, b3, b2, ...c], inputs), 'not-on-curve', /proof: b.*swapped/);
  expectError(
    () => groth16(bls12_381, snarkjsJson.key(simulate(bls12_381, 4).key)).verify(proof.points, inputs),
    'curve-mismatch',
  );
});

vectorTest('reports/zokrates.json', ({ key, proof }) => {
  const { verify } = groth16(bn254, JSON.stringify(key));
  expect([verify(proof), verify(proof, proof.inputs), verify(proof.proof, proof.inputs)]).toEqual([true, true, true]);
  expect(verify({ ...proof, inputs: plusOne(proof.inputs, 0) })).toBe(false);
  expectError(() => groth16(bn254, { ...key, scheme: 'gm17' }), 'unsupported', 'GM17 key');
  expectError(() => verify({ ...proof, scheme: 'marlin' }), 'unsupported', 'MARLIN proof');
  expectError(() => groth16(bls12_381, key), 'curve-mismatch');
});

vectorTest('reports/gnark-0.16.json', ({ key, proof, publicWitness, rawProof }) => {
  const { verify } = groth16(bn254, key, { format: 'gnark' });
  expect([verify(proof, publicWitness), verify(rawProof, JSON.stringify(publicWitness))]).toEqual([true, true]);
  expect(verify(proof, { ...publicWitness, Root: 31 })).toBe(false);
  expectError(() => verify(proof, { ...publicWitness, Root: null }), 'length', "key's 2 inputs");
  // A witness's names are free, even those of another layout's fields.
  for (const witness of [
    { a: [30], b: [-2], c: [null] },
    { proof: 30, inputs: -2 },
  ])
    expect(verify(proof, witness)).toBe(true);
});

vectorTest('reports/arkworks-prepared.json', ({ preparedKey, proof, inputs }) => {
  const load = (key) => groth16(bn254, key, { format: 'arkworks' });
  expect(load(preparedKey).verify(proof, inputs)).toBe(true);
  const key = bytes(preparedKey);
  for (const length of [key.length - 1, 20_000, 712]) expectError(() => load(key.subarray(0, length)), 'length');
  key.set(bn254.GT.generator.toBytes({ format: 'arkworks' }), 328);
  expectError(() => load(key), 'encoding', 'alpha_g1_beta_g2');
});

vectorTest('reports/sui-bn254.json', ({ key, proof, inputs }) => {
  const { verify } = groth16(bn254, key, { format: 'arkworks' });
  expect([verify(proof, inputs), verify(proof, [bytes(inputs)])]).toEqual([true, true]);
  expectError(() => verify(proof, [`0x${inputs}`]), 'range', 'verifies if the inputs are little-endian');
});

vectorTest('reports/sp1.json', (cases) => {
  const verifiers = cases.map(({ key }) => groth16(bn254, key, { format: 'gnark' }));
  for (const [i, { proof, inputs }] of cases.entries()) {
    const { verify, verifyBatch } = verifiers[i];
    expect([verify(proof, inputs), verifyBatch([{ proof, inputs }])]).toEqual([true, true]);
    for (const index of inputs.keys()) expect(verify(proof, plusOne(inputs, index))).toBe(false);
    expectError(() => verify(cases[1 - i].proof, inputs), 'argument', `selector ${proof.slice(0, 8)} for SP1`);
  }
  // Version 6 claims an exit code, a root and a nonce. The proof itself still fits the caller's inputs.
  const { proof, inputs } = cases[1];
  for (const word of [0, 1, 2]) {
    const changed = bytes(proof).with(4 + 32 * word + 31, 1);
    expect([verifiers[1].verify(changed, inputs), verifiers[1].verifyBatch([{ proof: changed, inputs }])]).toEqual([
      false,
      false,
    ]);
  }
  expectError(() => verifiers[1].verify(proof, inputs.slice(0, 2)), 'length');
  expectError(() => verifiers[1].verify(proof), 'length');
});

test("RISC Zero's selector is the one that its version 3.0 publishes", () => {
  const g2 = (x1, x0, y1, y0) => [
    [x0, x1],
    [y0, y1],
  ];
  const key = {
    vk_alpha_1: [
      20491192805390485299153009773594534940189261866228447918068658471970481763042n,
      9383485363053290200918347156157836566562967994039712273449902621266178545958n,
    ],
    vk_beta_2: g2(
      4252822878758300859123897981450591353533073413197771768651442665752259397132n,
      6375614351688725206403948262868962793625744043794305715222011528459656738731n,
      21847035105528745403288232691147584728191162732299865338377159692350059136679n,
      10505242626370262277552901082094356697409835680220590971873171140371331206856n,
    ),
    vk_gamma_2: bn254.G2.generator,
    vk_delta_2: g2(
      1668323501672964604911431804142266013250380587483576094566949227275849579036n,
      12043754404802191763554326994664886008979042643626290185762540825416902247219n,
      7710631539206257456743780535472368339139328733484942210876916214502466455394n,
      13740680757317479711909903993315946540841369848973133181051452051592786724563n,
    ),
    IC: [
      [
        8446592859352799428420270221449902464741693648963397251242447530457567083492n,
        1064796367193003797175961162477173481551615790032213185848276823815288302804n,
      ],
      [
        3179835575189816632597428042194253779818690147323192973511715175294048485951n,
        20895841676865356752879376687052266198216014795822152491318012491767775979074n,
      ],
      [
        5332723250224941161709478398807683311971555792614491788690328996478511465287n,
        21199491073419440416471372042641226693637837098357067793586556692319371762571n,
      ],
      [
        12457994489566736295787256452575216703923664299075106359829199968023158780583n,
        19706766271952591897761291684837117091856807401404423804318744964752784280790n,
      ],
      [
        19617808913178163826953378459323299110911217259216006187355745713323154132237n,
        21663537384585072695701846972542344484111393047775983928357046779215877070466n,
      ],
      [
        6834578911681792552110317589222010969491336870276623105249474534788043166867n,
        15060583660288623605191393599883223885678013570733629274538391874953353488393n,
      ],
    ],
  };
  const controlRoot = bytes('a54dc85ac99f851c92d7c96d7318af41dbe7c0194edfcc37eb4d422a998c1f56');
  const halves = [controlRoot.slice(0, 16), controlRoot.slice(16)].map((half) => `0x${hex(half.reverse())}`);
  const inputs = [...halves, 1n, 2n, 0x04446e66d300eb7fb45c9726bb53c793dda407a62e9601618bb43c5c14657ac0n];
  const points = hex(binary('gnark', false).proof(simulate(bn254, 0).prove([])).subarray(0, 256));
  const { verify } = groth16(bn254, key, { format: 'gnark' });
  expect(verify(`73c457ba${points}`, inputs)).toBe(false);
  expectError(() => verify(`73c457bb${points}`, inputs), 'argument', 'selector 73c457ba for RISC Zero, got 73c457bb');
  for (const index of [0, 1, 4])
    expectError(() => verify(`73c457ba${points}`, plusOne(inputs, index)), 'argument', 'selector');
});

describe.each([bn254, bls12_381].map((curve) => [curve.name, curve]))('on %s', (_, curve) => {
  const { key, prove } = simulate(curve, 2);
  const inputs = [0x0102n << 200n, (5n << 248n) + 3n];
  const points = prove(inputs);
  const vk = snarkjsJson.key(key);
  const proof = snarkjsJson.proof(points);
  const publicSignals = snarkjsJson.inputs(inputs);
  const { verify, verifyBatch } = groth16(curve, vk);

  test("a proof's file may hold its inputs, which count only if the caller gives none", () => {
    for (const field of ['publicSignals', 'inputs', 'pub_signals']) {
      const file = JSON.stringify({ proof, [field]: publicSignals });
      expect([verify(file), verify(file, inputs), verify(file, plusOne(inputs, 0))]).toEqual([true, true, false]);
      expect(verify({ proof, [field]: plusOne(inputs, 1) }, inputs)).toBe(false);
      for (const missing of [undefined, null]) {
        expectError(() => verify(file, missing), 'length');
        expectError(() => verifyBatch([{ proof: file, inputs: missing }]), 'length');
      }
    }
    expect(verifyBatch([{ proof, publicSignals }, { proof, inputs }, { proof: { proof, publicSignals } }])).toBe(true);
    expectError(() => verify(proof), 'length', 'holds no inputs');
    expectError(() => verify({ proof, publicSignals, inputs }), 'argument', 'both inputs and publicSignals');
    expectError(() => verifyBatch([{ proof: { proof, publicSignals }, publicInputs: [1n, 2n] }]), 'length');
    expect(verifyBatch([{ proof: { proof, publicSignals }, pub_signals: [1n, 2n] }])).toBe(false);
    expectError(() => verify({ proof: { ...proof, pi_c: [1, 1] }, inputs }), 'not-on-curve', 'proof.proof.pi_c');
  });

  test('points may be decoded already', () => {
    const { a, b, c } = points;
    expect([
      verify(points, inputs),
      verify({ pi_a: a, pi_b: b, pi_c: c }, inputs),
      verify({ a: c, b, c: a }, inputs),
    ]).toEqual([true, true, false]);
    expectError(() => verify({ a, b: c, c }, inputs), 'argument', /proof.b.*G2 point/);
    expectError(() => verify(simulate(curve === bn254 ? bls12_381 : bn254, 2).prove(inputs), inputs), 'curve-mismatch');
  });

  test('a key may have the old spelling of alpha', () => {
    const { vk_alpha_1, ...rest } = vk;
    expect(
      groth16(curve, { ...rest, protocol: 'groth', scheme: 'ours', vk_alfa_1: vk_alpha_1 }).verify(proof, inputs),
    ).toBe(true);
  });

  test('inputs in the other byte order get an error that names it, and wrong ones get false', () => {
    const big = inputs.map((input) => bigEndian(input, 32));
    const little = big.map((word) => word.toReversed());
    const inHex = (words) => words.map((word) => `0x${hex(word)}`);
    for (const [format, given, order] of [
      ['arkworks', inHex(little), 'little'],
      ['arkworks', big, 'big'],
      ['arkworks', Buffer.concat(big), 'big'],
      ['gnark', Buffer.concat(little), 'little'],
      ['snarkjs', little, 'little'],
    ]) {
      const verifier = groth16(curve, vk, { format });
      const message = `verifies if the inputs are ${order}-endian`;
      expectError(() => verifier.verify(proof, given), 'encoding', message);
      expectError(() => verifier.verifyBatch([{ proof, inputs: given }]), 'encoding', message);
      expect(verifier.verify(snarkjsJson.proof(prove([1n, 2n])), given)).toBe(false);
    }
    expect(groth16(curve, vk, { format: 'arkworks' }).verify(proof, inHex(big))).toBe(true);
  });

  test('the error for gamma = delta names the remedy', () => {
    expectError(
      () => groth16(curve, { ...vk, vk_delta_2: vk.vk_gamma_2 }),
      'unsafe-key',
      'Make a phase-2 contribution',
    );
  });
});

test("a selector is refused if the key's bytes are not there to check it", () => {
  const { key, prove } = simulate(bn254, 1);
  const keyBytes = binary('gnark', true).key(key);
  const selector = createHash('sha256').update(keyBytes).digest().subarray(0, 4);
  const proof = Buffer.concat([
    selector,
    binary('gnark', false)
      .proof(prove([7n]))
      .subarray(0, 256),
  ]);
  expect(groth16(bn254, keyBytes, { format: 'gnark' }).verify(proof, [7n])).toBe(true);
  expectError(
    () => groth16(bn254, snarkjsJson.key(key), { format: 'gnark' }).verify(proof, [7n]),
    'argument',
    'key file',
  );
});

test('JSON that is cut short says so, and any other fault gives its line', () => {
  const text = `\n\n${JSON.stringify({ ...snarkjsJson.key(simulate(bn254, 0).key), more: [true, null, -1.5, 'é\n'] }, null, 1)}`;
  for (let length = 3; length < text.length; length++)
    expectError(() => groth16(bn254, text.slice(0, length)), 'encoding', 'ends early');
  const lines = text.split('\n');
  for (const end of ['\n', '\r\n', '\r']) {
    for (const line of [4, 30, lines.length])
      expectError(
        () => groth16(bn254, lines.with(line - 1, `@${lines[line - 1]}`).join(end)),
        'encoding',
        `syntax error at line ${line}`,
      );
  }
  expectError(() => groth16(bn254, '{"a": 1,\n"a": 2}'), 'encoding', '"a" twice, at line 2');
});
